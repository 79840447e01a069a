"""Trains the models that read prose, on the office's own guides and the sample."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from chatbot import files
from chatbot.guides.publishing import sample_rows
from chatbot.guides.snapshot import live_snapshot
from chatbot.prose.models import Source
from chatbot.prose.reading import trained
from chatbot.training.jobs import EXTRACTION, TrainingError, require_train_extra
from chatbot.training.models import ModelVersion
from kg.guide import Row
from kg.readers import GuideError, read_guide
from nlp.extraction.composing import TableRow
from nlp.extraction.parsing import ParserUnavailableError, parser_name
from nlp.extraction.trained import TrainedModels
from nlp.extraction.validation import is_held_out, score
from nlp.progress import part_of

FITTING_SHARE = 0.95
# Below this F1 for spans, the starter is better off alone.
LEAST_F1 = 60.0


def has_data() -> bool:
    """Tables are always there, but few offices upload prose. Only for those is it worth the minutes."""
    return Source.objects.exists() or ModelVersion.objects.filter(part=EXTRACTION).exists()


def _table(rows: Iterable[Row]) -> list[TableRow]:
    return [TableRow([row.item, *row.cases][-1], row.cells) for row in rows]


def evaluate(data: bytes) -> dict[str, Any]:
    """On prose composed of a guide table."""
    try:
        rows = _table(read_guide(data, "guide").rows)
        if models := trained.current():
            return score(models, rows)
    except (GuideError, ParserUnavailableError) as error:
        raise ValueError(error) from error
    raise TrainingError("No model reads prose yet. Run `wenban train extraction` first.")


def train(progress: Callable[[float], object]) -> str:
    require_train_extra()
    from nlp.extraction import making

    rows = _table([*sample_rows(), *live_snapshot().rows])
    training, held_out = ([row for row in rows if is_held_out(row) == wanted] for wanted in (False, True))
    parser = parser_name(settings.LTP_MODEL, settings.SPACY_MODEL)
    with files.scratch_folder() as scratch:
        folder = Path(scratch)
        try:
            making.make_models(
                settings.ENCODER,
                parser,
                training,
                making.Recipe(),
                folder,
                part_of(progress, 0, FITTING_SHARE),
            )
        except ParserUnavailableError as error:
            raise TrainingError(
                f"{error}\nInstall it, or unset WENBAN_LTP_MODEL and WENBAN_SPACY_MODEL."
            ) from error
        figures, needed = score(TrainedModels(folder), held_out), _to_beat(held_out)
        if figures["spans"] < needed:
            return f"Prose is read as before: the new F1 for spans is {figures['spans']}, short of {needed}."
        model = trained.replace(folder, encoder=settings.ENCODER, figures=figures)
    progress(1)
    scores = ", ".join(f"{name} {f1}" for name, f1 in figures.items())
    return f"{model} reads prose, with parses from {parser or 'no parser'}. F1 on held-out rows: {scores}."


def _to_beat(held_out: list[TableRow]) -> float:
    with suppress(ParserUnavailableError):
        if live := trained.current():
            return max(LEAST_F1, score(live, held_out)["spans"])
    return LEAST_F1
