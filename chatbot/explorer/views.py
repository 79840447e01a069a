"""The explorer on the guide's graph."""

from dataclasses import asdict, replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.explorer.browsing import asked_in, show_explorer
from chatbot.explorer.materials import find_needs
from chatbot.explorer.scopes import scope_of
from chatbot.explorer.tracing import trace
from chatbot.guides import roles
from chatbot.guides.admin.pages import page
from chatbot.guides.admin.trying import MAX_CHOICES
from chatbot.guides.drafts import trial
from chatbot.guides.stored import live_guides
from kg.ontology import load_ontology
from kg.schema import GRAPH


@page(roles.VIEW)
def explorer(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    empty = not scope.turn.release if scope.turn else not (scope.draft or live_guides().exists())
    return show_explorer(
        request, "explorer/guide.html", _("Knowledge graph"), load_ontology(GRAPH), scope=scope, empty=empty
    )


@page(roles.VIEW)
def answer_path(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    if turn := scope.turn:
        finding = trace(scope.open(), turn.text, turn.reply, timezone.localdate(turn.created))
        # The conversation is over: its options open their nodes.
        finding.entries = [replace(entry, choice="") for entry in finding.entries]
    else:
        text, engine = asked_in(request)[0], scope.engine()
        outcome = trial.ask(engine, text, request.GET.getlist("choice")[:MAX_CHOICES])
        finding = trace(scope.open(engine), text, asdict(outcome.reply), timezone.localdate())
    return JsonResponse(finding.to_json())


@page(roles.VIEW)
def needs(request: HttpRequest) -> HttpResponse:
    text, skip, _node = asked_in(request)
    return JsonResponse(find_needs(scope_of(request).open(), text, skip).to_json(skip))
