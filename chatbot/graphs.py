"""Opens any named graph in the configured store. The embedded file is always built; Neo4j holds a copy."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakSet

from django.conf import settings

from chatbot import files
from chatbot.locks import lock
from kg.graph import Graph
from kg.ontology import load_ontology
from kg.stores.embedded import EmbeddedStore, write_graph
from kg.stores.failover import FailoverStore
from kg.stores.protocol import GraphStore

if TYPE_CHECKING:
    from kg.stores.neo4j import Neo4j, Neo4jStore

# A version that no process has had open for this long is dropped from Neo4j.
UNUSED_SECONDS = 3600

_copies: "WeakSet[FailoverStore[Neo4jStore]]" = WeakSet()
_listing = Lock()


def open_graph(name: str, inputs: Sequence[object], build: Callable[[str], Graph]) -> GraphStore:
    """`name` is that of an ontology. The `repr` of `inputs` must change whenever the content would.

    `build` gets the version, and is called only where no host has built that version yet.
    """
    ontology = load_ontology(name)
    version = _version(name, inputs)
    file = files.derive(f"{name}_graph-{version}", lambda path: write_graph(build(version), path))
    embedded = EmbeddedStore(file, version)
    if not settings.NEO4J_URL:
        return embedded
    from kg.stores.neo4j import Neo4jStore  # the driver is slow to import

    store = FailoverStore(Neo4jStore(neo4j_server(), ontology, embedded), embedded)
    with _listing:
        _copies.add(store)
    return store


def open_sole_graph(name: str, inputs: Sequence[object], build: Callable[[str], Graph]) -> GraphStore:
    """For a graph that nobody goes back in. Its other versions go, with whatever was deleted since."""
    with lock(f"{name} graph"):
        store = open_graph(name, inputs, build)
        files.remove_derived(f"{name}_graph", but=store.version)
    return store


def drop_graph(name: str, but: Sequence[object] = ()) -> None:
    """Every stored version, but for the one made from those inputs."""
    with lock(f"{name} graph"):
        files.remove_derived(f"{name}_graph", but=_version(name, but) if but else "")


def _version(name: str, inputs: Sequence[object]) -> str:
    return blake2b(repr([load_ontology(name), *inputs]).encode(), digest_size=12).hexdigest()


def neo4j_server() -> "Neo4j":
    return _connect(settings.NEO4J_URL)


@cache
def _connect(url: str) -> "Neo4j":
    from kg.stores.neo4j import Neo4j

    return Neo4j(url)


def open_copies() -> "list[FailoverStore[Neo4jStore]]":
    with _listing:
        return list(_copies)


def mend_copies() -> None:
    """Give Neo4j every version that this process has open, and go back to it for those that it holds."""
    for store in open_copies():
        if not store.first.is_whole():
            store.uses_first = False
            with lock("neo4j", wait=False) as taken:
                # Another process may have just done it.
                if taken and not store.first.is_whole():
                    store.first.fill()
        store.uses_first = store.first.is_whole()


def prune_copies() -> None:
    neo4j_server().mark_used({store.first.tag for store in open_copies()})
    with lock("neo4j", wait=False) as taken:
        if taken:
            neo4j_server().prune(UNUSED_SECONDS)
