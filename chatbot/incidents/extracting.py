"""Finds the events of reports that came without any. Until then, only their words find them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from chatbot.incidents.models import Report
from chatbot.training.jobs import INCIDENTS
from chatbot.training.served import Served
from nlp.events.extractor import Extractor

EXTRACTOR = Served(INCIDENTS, Extractor)


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(events_are=Report.Events.WAITING)


def extract_waiting(extractor: Extractor) -> Iterator[Report]:
    """Each is saved before it is yielded, so a caller may stop at any point."""
    while report := waiting().order_by("pk").first():
        events = [
            [place, *event]
            for place, sentence in enumerate(report.sentences)
            for event in extractor.read(sentence).events
        ]
        waiting().filter(pk=report.pk).update(events=events, events_are=Report.Events.EXTRACTED)
        yield report
