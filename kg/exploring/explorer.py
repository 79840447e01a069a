"""Searches and walks a graph of any ontology, in Cypher that both stores run.

Labels and property names come from the ontology; all that a user sends travels as a parameter. The stores
name a node's label with different functions, so there is one statement for each type.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kg.graph import Node, key_prefix
from kg.ontology import Ontology
from kg.stores.protocol import GraphStore, Parameter

SEARCH_PAGE = 20
NEIGHBOUR_PAGE = 10
MAX_WORDS = 6
IN_GRAPH = "{0}.graph = $graph AND {0}.version = $version"


class UnknownNodeError(LookupError):
    pass


@dataclass(frozen=True, slots=True)
class Shown:
    # "label:digest". It holds no version, so it names the same thing after the next publish.
    id: str
    label: str
    caption: str
    note: str


@dataclass(frozen=True, slots=True)
class Branch:
    """A page of the nodes of one type that one type of edge joins to a node."""

    edge: str
    outward: bool
    label: str
    total: int
    nodes: list[Shown]


class Explorer:
    def __init__(self, ontology: Ontology, store: GraphStore) -> None:
        self.ontology, self.store = ontology, store
        self._prefix = key_prefix(ontology.name, store.version)

    def query(self, cypher: str, **parameters: Parameter) -> list[list[Any]]:
        """For a statement with IN_GRAPH: Neo4j keeps all graphs and versions in one database."""
        return self.store.query(cypher, graph=self.ontology.name, version=self.store.version, **parameters)

    def id_of(self, node: Node) -> str:
        return f"{node[0]}:{node[1].removeprefix(self._prefix)}"

    def node_of(self, node_id: str) -> Node:
        label, _, digest = node_id.partition(":")
        if label not in self.ontology.nodes:
            raise UnknownNodeError(node_id)
        return label, self._prefix + digest

    def show(self, node: Node) -> Shown:
        label, key = node
        if found := self.store.query(f"MATCH (n:`{label}` {{key: $key}}) {self._returning(label)}", key=key):
            return self._shown(label, found)[0]
        raise UnknownNodeError(self.id_of(node))

    def count(self, label: str, text: str = "") -> int:
        match, words = self._matching(label, text)
        return self.query(f"{match} RETURN count(n)", **words)[0][0]

    def search(self, text: str, labels: Collection[str], skip: int = 0) -> tuple[list[Shown], int]:
        """A page of the nodes that hold the words, by type and the closest first; and how many there are."""
        found: list[Shown] = []
        before = 0
        for label in (label for label in self.ontology.nodes if label in labels):
            count, start = self.count(label, text), max(skip - before, 0)
            if start < count and len(found) < SEARCH_PAGE:
                match, words = self._matching(label, text)
                order = "size(caption), " if words else ""
                statement = f"{match} {self._returning(label)} {_paging(order)}"
                records = self.query(statement, start=start, most=SEARCH_PAGE - len(found), **words)
                found += self._shown(label, records)
            before += count
        return found, before

    def expand(self, node: Node) -> list[Branch]:
        branches = (self.branch(node, *way) for way in self._ways(node[0]))
        return [branch for branch in branches if branch.total]

    def branch(self, node: Node, edge: str, outward: bool, label: str, skip: int = 0) -> Branch:
        if (edge, outward, label) not in self._ways(node[0]):
            raise UnknownNodeError(f"{node[0]} has no {edge} to {label}")
        arrow = f"-[:`{edge}`]->" if outward else f"<-[:`{edge}`]-"
        match = f"MATCH (:`{node[0]}` {{key: $key}}){arrow}(n:`{label}`)"
        total = self.store.query(f"{match} RETURN count(n)", key=node[1])[0][0]
        records = []
        if skip < total:
            statement = f"{match} {self._returning(label)} {_paging()}"
            records = self.store.query(statement, key=node[1], start=skip, most=NEIGHBOUR_PAGE)
        return Branch(edge, outward, label, total, self._shown(label, records))

    def _ways(self, label: str) -> Iterator[tuple[str, bool, str]]:
        for edge, edge_type in self.ontology.edges.items():
            for start, end in edge_type.ends:
                if end == label:
                    yield edge, False, start
                if start == label:
                    yield edge, True, end

    def _matching(self, label: str, text: str) -> tuple[str, dict[str, str]]:
        """Every word is in the caption or the note, and one at least in the caption."""
        kind = self.ontology.nodes[label]
        words = {f"word{place}": word for place, word in enumerate(text.lower().split()[:MAX_WORDS])}

        def holding(names: Sequence[str], wanted: Collection[str]) -> str:
            tests = (f"toLower(n.`{name}`) CONTAINS ${word}" for name in names if name for word in wanted)
            return f"({' OR '.join(tests)})"

        tests = [IN_GRAPH.format("n"), *(holding([kind.caption, kind.note], [word]) for word in words)]
        if words:
            tests.append(holding([kind.caption], words))
        return f"MATCH (n:`{label}`) WHERE {' AND '.join(tests)}", words

    def _returning(self, label: str) -> str:
        kind = self.ontology.nodes[label]
        note = f"n.`{kind.note}`" if kind.note else "''"
        return f"RETURN n.key AS node_key, n.`{kind.caption}` AS caption, {note} AS note"

    def _shown(self, label: str, records: list[list[Any]]) -> list[Shown]:
        return [Shown(self.id_of((label, key)), label, caption, note) for key, caption, note in records]


def _paging(first: str = "") -> str:
    return f"ORDER BY {first}caption, note, node_key SKIP $start LIMIT $most"
