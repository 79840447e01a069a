"""Trains the model that understands questions, and makes it live if it validates no worse."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from chatbot import files
from chatbot.guides import live
from chatbot.guides.encoding import UnusableModelError, encoder_for
from chatbot.guides.linking import LinkedRows
from chatbot.guides.publishing import move_pointer
from chatbot.guides.snapshot import Snapshot, live_snapshot
from chatbot.training import evaluation
from chatbot.training.jobs import UNDERSTANDING, TrainingError, require_train_extra
from chatbot.training.labelling import refit_starter
from chatbot.training.model_store import prune_models, save_model
from nlp.examples import catalogue_examples
from nlp.progress import part_of
from nlp.questions import read_questions
from nlp.understanding.validation import Validation, Verdict

# The rest of the progress bar is for export, validation and encoding the guide.
FITTING_SHARE = 0.96


def has_data() -> bool:
    return bool(live_snapshot().rows)


def evaluate(data: bytes) -> dict[str, Any]:
    return evaluation.evaluate(live.engine(), read_questions(data), timezone.localdate())


def train(progress: Callable[[float], object]) -> str:
    snapshot = refit_starter()
    if not snapshot.rows:
        raise TrainingError("No guide is live. Run `wenban import_guide FILE --publish` first.")
    require_train_extra()
    from nlp.understanding.fitting import default_recipe
    from nlp.understanding.making import make_model

    examples = [*catalogue_examples(), *LinkedRows.of(snapshot).examples()]
    validation = Validation(examples)
    with files.scratch_folder() as scratch:
        verdict = make_model(
            settings.ENCODER,
            examples,
            validation,
            default_recipe(),
            Path(scratch),
            part_of(progress, 0, FITTING_SHARE),
        )
        before = _judge_live(snapshot, validation)
        if not verdict.loss <= before.loss:
            return (
                f"The live model stays: its held-out loss is {before.loss}, and the new one's {verdict.loss}."
            )
        figures = {**asdict(verdict), "examples": len(validation.examples), "replaced": asdict(before)}
        fields = {"encoder": settings.ENCODER, "figures": figures, "last_label": snapshot.last_label}
        model = save_model(UNDERSTANDING, Path(scratch), **fields)
    # Raises here, with the old model still live, if the stored files cannot be served.
    encoder_for(model)
    move_pointer(lambda now: replace(now, model=model))
    prune_models(model)
    progress(1)
    return f"{model} is live: held-out loss {verdict.loss} against {before.loss} before."


def _judge_live(snapshot: Snapshot, validation: Validation) -> Verdict:
    if snapshot.model is None:
        return validation.judge_starter()
    try:
        encoder = encoder_for(snapshot.model)
    except UnusableModelError:
        return validation.judge_starter()
    return validation.judge(validation.logits(encoder), encoder.settings)
