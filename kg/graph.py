"""One version of a graph in memory, as a store takes it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from kg.ontology import Ontology

Node = tuple[str, str]  # label, key


def key_prefix(graph: str, version: str) -> str:
    return f"{graph}:{version}:"


def node_of(graph: str, version: str, label: str, *path: str) -> Node:
    """`path` tells a node from the others of its type. No two types, graphs or versions share a key."""
    digest = blake2b(repr((label, *path)).encode(), digest_size=12).hexdigest()
    return label, key_prefix(graph, version) + digest


@dataclass
class Graph:
    ontology: Ontology
    version: str
    # label -> key -> the values of that type's properties
    nodes: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=lambda: defaultdict(dict))
    # (edge, from label, to label) -> key pairs
    edges: dict[tuple[str, str, str], list[tuple[str, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    @property
    def name(self) -> str:
        return self.ontology.name

    def node(self, label: str, *path: str) -> Node:
        return node_of(self.name, self.version, label, *path)

    def add(self, node: Node, *values: str) -> bool:
        """Add a node, and say whether it is new."""
        label, key = node
        if len(values) != len(properties := self.ontology.nodes[label].properties):
            raise ValueError(f"{label} takes {properties}, not {len(values)} values")
        is_new = key not in self.nodes[label]
        self.nodes[label][key] = values
        return is_new

    def connect(self, start: Node, edge: str, end: Node) -> None:
        if (start[0], end[0]) not in self.ontology.edges[edge].ends:
            raise ValueError(f"{edge} does not join {start[0]} to {end[0]}")
        self.edges[edge, start[0], end[0]].append((start[1], end[1]))

    def records(self, label: str) -> Iterator[tuple[str, ...]]:
        """For each node of a type: the values of COMMON_PROPERTIES, then of its own."""
        return ((key, self.name, self.version, *values) for key, values in self.nodes[label].items())
