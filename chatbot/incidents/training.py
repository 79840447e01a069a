"""Trains the event extractor that reads plain reports, on the reports that came with labelled events."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings

from chatbot import files
from chatbot.incidents.extracting import EXTRACTOR, extract_waiting
from chatbot.incidents.models import Report
from chatbot.training.events import corpus_sentences, train_extractor
from chatbot.training.jobs import TrainingError, require_train_extra
from nlp.events.cec import read_cec
from nlp.events.event import Event, Sentence
from nlp.events.scoring import score_events
from nlp.events.written import with_run_ons, written_sentences
from nlp.tagging.spans import Span

# With fewer labelled ones, the model also learns from the sentences that ship for routing.
FEWEST_SENTENCES = 300
MOST_REPORTS = 1000


def has_data() -> bool:
    return settings.INCIDENTS and Report.objects.exists()


def evaluate(data: bytes) -> dict[str, Any]:
    sentences = [sentence for document in read_cec(data) for sentence in document.sentences]
    if (extractor := EXTRACTOR.current()) is None:
        raise TrainingError("There is no event model yet. Run `wenban train incidents` first.")
    return score_events(extractor, sentences)


def train(progress: Callable[[float], object]) -> str:
    if not has_data():
        raise TrainingError("This takes WENBAN_INCIDENTS=on and reports: `wenban import_incidents FILE`.")
    latest = Report.objects.filter(events_are=Report.Events.LABELLED).order_by("-pk")[:MOST_REPORTS]
    labelled = [*corpus_sentences(), *(sentence for report in latest for sentence in _sentences(report))]
    # The corpus may well have been imported too.
    sentences = list({sentence.text: sentence for sentence in labelled}.values())
    if len(sentences) < FEWEST_SENTENCES:
        sentences += with_run_ons(written_sentences())
    require_train_extra()
    with files.scratch_folder() as scratch:
        encoder = train_extractor(sentences, Path(scratch), progress)
        model = EXTRACTOR.replace(Path(scratch), encoder=encoder, figures={"sentences": len(sentences)})
    extractor = EXTRACTOR.current()
    read = sum(1 for _ in extract_waiting(extractor)) if extractor else 0
    return f"{model} is ready: it learnt from {len(sentences)} sentences, and read {read} waiting reports."


def _sentences(report: Report) -> list[Sentence]:
    events: list[list[Event]] = [[] for _ in report.sentences]
    for place, trigger, arguments in report.events:
        events[place].append(Event(Span(*trigger), tuple(Span(*each) for each in arguments)))
    return list(map(Sentence, report.sentences, events))
