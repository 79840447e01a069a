"""The stored reports, and the graph that is derived from them."""

from collections.abc import Sequence
from functools import lru_cache

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from chatbot.graphs import drop_graph, open_sole_graph
from chatbot.incidents.models import Report
from chatbot.incidents.reading import ReportFileError
from chatbot.locks import take_turns
from kg.exploring.explorer import Explorer
from kg.graph import Graph
from kg.incidents import vocabulary
from kg.incidents.schema import GRAPH, build_graph
from kg.ontology import load_ontology

# Raise it when code changes the facts that reports give; the graph is then built again.
FORMAT = 1
# Each change builds the whole graph again.
MAX_REPORTS = 5000


def add_reports(reports: Sequence[Report], author: User | None = None) -> int:
    """All or none. Returns how many were not there yet."""
    with transaction.atomic():
        take_turns("incident reports")
        known = set(Report.objects.values_list("fingerprint", flat=True))
        new = {report.fingerprint: report for report in reports if report.fingerprint not in known}
        if len(known) + len(new) > MAX_REPORTS:
            raise ReportFileError(_("The graph holds %d reports at most. Delete some first.") % MAX_REPORTS)
        for report in new.values():
            report.author = author
        Report.objects.bulk_create(new.values(), 200, ignore_conflicts=True)
    return len(new)


def delete_report(report: Report) -> None:
    report.delete()
    drop_graph(GRAPH)


def incident_graph() -> Explorer:
    return _open(tuple(Report.objects.order_by("pk").values_list("pk", "fingerprint", "events_are")))


@lru_cache(maxsize=1)
def _open(held: tuple[tuple[int, str, str], ...]) -> Explorer:
    def build(version: str) -> Graph:
        reports = Report.objects.filter(pk__lte=held[-1][0] if held else 0).order_by("pk")
        return build_graph(version, (report.for_graph() for report in reports.iterator()))

    return Explorer(load_ontology(GRAPH), open_sole_graph(GRAPH, [FORMAT, vocabulary.TEXT, held], build))
