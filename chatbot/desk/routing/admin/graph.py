"""The explorer on the event graph."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from chatbot.desk.routing.admin.pages import routing_page
from chatbot.desk.routing.advising import ROUTER
from chatbot.desk.routing.event_graph import event_graph
from chatbot.explorer.browsing import show_explorer
from chatbot.guides import roles
from chatbot.training.jobs import ROUTING
from chatbot.training.models import ModelVersion
from kg.event_graph import GRAPH
from kg.exploring.explorer import Explorer
from kg.ontology import load_ontology


@routing_page(roles.ROUTING)
def explorer(request: HttpRequest) -> HttpResponse:
    empty = not ModelVersion.objects.filter(part=ROUTING, problem="").exists()
    return show_explorer(request, "routing/graph.html", _("Event graph"), load_ontology(GRAPH), empty=empty)


def open_explorer(request: HttpRequest) -> Explorer:
    if (router := ROUTER.current()) is None:
        raise Http404
    return Explorer(load_ontology(GRAPH), event_graph(router))
