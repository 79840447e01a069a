from collections import defaultdict
from time import monotonic
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from chatbot.explorer.browsing import asked_in, show_explorer
from chatbot.guides import roles
from chatbot.guides.admin.pages import page, paged, show, user_of
from chatbot.incidents import extracting
from chatbot.incidents.asking import AskForm
from chatbot.incidents.library import add_reports, delete_report, incident_graph
from chatbot.incidents.models import Report
from chatbot.incidents.quoting import answers_for, describe, marked, type_title
from chatbot.incidents.reading import ReportFileError, warning_of_undated
from chatbot.incidents.switch import when_on
from chatbot.incidents.uploading import MAX_FILES, UploadForm
from kg.exploring.explorer import UnknownNodeError
from kg.incidents.facts import day_in, facts_of, kind_of
from kg.incidents.finding import find, report_behind
from kg.incidents.schema import EDGES, GRAPH, incident_of
from kg.ontology import load_ontology
from nlp.json_lines import MAX_BYTES

EXTRACTING_SECONDS = 2


@page(roles.VIEW_INCIDENTS)
@when_on
def ask(request: HttpRequest) -> HttpResponse:
    form, graph = AskForm(request.GET), incident_graph()
    context: dict[str, Any] = {}
    if query := form.query(graph):
        hits = find(graph, query)
        shown = paged(request, hits)
        context = {
            "page": shown,
            "answers": answers_for(graph, query, list(shown)),
            "sure": sum(not hit.unsure for hit in hits),
            "unsure": sum(bool(hit.unsure) for hit in hits),
            "understood": [*map(describe, query.periods), *map(describe, query.conditions)],
            "asked": list(map(type_title, query.asked)),
            "ignored": query.ignored,
        }
    waiting = extracting.waiting().count()
    return show(
        request,
        "incidents/ask.html",
        _("Ask about incidents"),
        form=form,
        empty=not Report.objects.exists(),
        waiting=waiting,
        can_extract=waiting and extracting.EXTRACTOR.current() is not None,
        **context,
    )


@page(roles.VIEW_INCIDENTS)
@when_on
def graph(request: HttpRequest) -> HttpResponse:
    empty = not Report.objects.exists()
    return show_explorer(
        request, "incidents/graph.html", _("Incident graph"), load_ontology(GRAPH), empty=empty
    )


@page(roles.VIEW_INCIDENTS)
@when_on
def report(request: HttpRequest, report_id: int) -> HttpResponse:
    stored, explorer = get_object_or_404(Report, pk=report_id), incident_graph()
    facts = facts_of(told := stored.for_graph())
    names: dict[str, dict[str, None]] = {label: {} for label in EDGES}
    in_sentence = defaultdict(set)
    for label, name, place in facts:
        names[label][name] = None
        in_sentence[place].add(name)
    names |= {"Kind": dict.fromkeys(filter(None, [kind_of(told)])), "Method": dict.fromkeys(told.methods)}
    return show(
        request,
        "incidents/report.html",
        _("Incident reports"),
        report=stored,
        day=day_in(told, facts),
        facts=[(type_title(label), list(its)) for label, its in names.items() if its],
        sentences=[marked(text, in_sentence[place]) for place, text in enumerate(stored.sentences)],
        node=explorer.id_of(incident_of(explorer.store.version, told.id)),
    )


@page(roles.VIEW_INCIDENTS)
@when_on
def report_of_node(request: HttpRequest) -> HttpResponse:
    explorer = incident_graph()
    try:
        return redirect("incidents:report", report_behind(explorer, explorer.node_of(asked_in(request)[2])))
    except UnknownNodeError as error:
        raise Http404 from error


@page(roles.ADD_INCIDENTS, "GET", "POST")
@when_on
def upload(request: HttpRequest) -> HttpResponse:
    form = (
        UploadForm(request.POST, request.FILES.getlist("files")) if request.method == "POST" else UploadForm()
    )
    if form.is_valid():
        try:
            added = add_reports(form.reports, user_of(request))
        except ReportFileError as error:
            form.add_error(None, str(error))
        else:
            counts = {"added": added, "known": len(form.reports) - added}
            messages.success(request, _("Added %(added)d reports; %(known)d were there already.") % counts)
            if warning := warning_of_undated(form.reports):
                messages.warning(request, warning)
            return redirect("incidents:ask")
    limits = {"files": MAX_FILES, "megabytes": MAX_BYTES >> 20}
    return show(request, "incidents/upload.html", _("Add incident reports"), form=form, **limits)


@page(roles.ADD_INCIDENTS, "POST")
@when_on
def extract(request: HttpRequest) -> HttpResponse:
    """A little at a time. The page calls again, and shows how far it is."""
    if (extractor := extracting.EXTRACTOR.current()) is None:
        raise Http404
    deadline = monotonic() + EXTRACTING_SECONDS
    for _report in extracting.extract_waiting(extractor):
        if monotonic() > deadline:
            break
    return JsonResponse({"waiting": extracting.waiting().count()})


@page(roles.DELETE_INCIDENTS, "POST")
@when_on
def delete(request: HttpRequest, report_id: int) -> HttpResponse:
    stored = get_object_or_404(Report, pk=report_id)
    delete_report(stored)
    messages.success(request, _("Deleted the report “%s”.") % stored.title)
    return redirect("incidents:ask")
