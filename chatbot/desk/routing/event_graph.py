"""A model's event graph, in the office's graph store."""

from weakref import WeakKeyDictionary

from chatbot.graphs import open_sole_graph
from kg.event_graph import GRAPH, build_event_graph
from kg.stores.protocol import GraphStore
from nlp.routing.router import Router

# A graph is open for as long as its model is loaded, and no longer.
_opened: WeakKeyDictionary[Router, GraphStore] = WeakKeyDictionary()


def event_graph(router: Router) -> GraphStore:
    if router not in _opened:
        names = dict(zip(router.departments.ids, router.departments.names, strict=True))
        # The model's folder is named by a UUID.
        _opened[router] = open_sole_graph(
            GRAPH, [router.folder.name], lambda version: build_event_graph(version, router.events(), names)
        )
    return _opened[router]
