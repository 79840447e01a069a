"""A model's event graph, in the office's graph store."""

from functools import lru_cache

from chatbot.graphs import open_sole_graph
from kg.event_graph import GRAPH, build_event_graph
from kg.stores.protocol import GraphStore
from nlp.routing.router import Router


@lru_cache(maxsize=1)
def event_graph(router: Router) -> GraphStore:
    names = dict(zip(router.departments.ids, router.departments.names, strict=True))
    # The model's folder is named by a UUID.
    return open_sole_graph(
        GRAPH, [router.folder.name], lambda version: build_event_graph(version, router.events(), names)
    )
