"""The types of node and edge that a graph may hold, read from a file in `kg/ontologies`."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("ontologies")
LANGUAGES = ("zh", "en")
# Every node has these besides the properties of its type. All values are text.
COMMON_PROPERTIES = ("key", "graph", "version")
# Cypher takes no parameter for a label or a property, so their names are written into statements.
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")

Titles = dict[str, str]  # by language


class OntologyError(ValueError):
    pass


@dataclass(frozen=True)
class NodeType:
    titles: Titles
    properties: tuple[str, ...]
    # The property that a node is shown and searched by.
    caption: str
    # The property that tells nodes of one caption apart, if there is one.
    note: str


@dataclass(frozen=True)
class EdgeType:
    titles: Titles
    # (from label, to label)
    ends: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Ontology:
    name: str
    titles: Titles
    nodes: dict[str, NodeType]
    edges: dict[str, EdgeType]


@cache
def load_ontology(name: str) -> Ontology:
    return parse_ontology(name, (FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def parse_ontology(name: str, text: str) -> Ontology:
    try:
        data = tomllib.loads(text)
        nodes = {label: _node_type(entry) for label, entry in data["nodes"].items()}
        edges = {
            edge: EdgeType(_titles(entry), tuple(product(_names(entry["from"]), _names(entry["to"]))))
            for edge, entry in data.get("edges", {}).items()
        }
        ontology = Ontology(name, _titles(data["title"]), nodes, edges)
        _check(ontology)
    except KeyError as missing:
        raise OntologyError(f"Ontology {name}: {missing} is missing") from missing
    except (ValueError, TypeError, AttributeError) as fault:
        raise OntologyError(f"Ontology {name}: {fault}") from fault
    return ontology


def _titles(entry: dict[str, Any]) -> Titles:
    return {language: str(entry[language]) for language in LANGUAGES}


def _names(names: object) -> tuple[str, ...]:
    if not isinstance(names, list) or not names:
        raise ValueError(f"{names!r} is not a list of names")
    for name in names:
        if not NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a name of letters, digits and underscores")
    return tuple(names)


def _node_type(entry: dict[str, Any]) -> NodeType:
    properties = _names(entry["properties"])
    _refuse_repeats([*COMMON_PROPERTIES, *properties])
    for role in ("caption", "note"):
        if role in entry and entry[role] not in properties:
            raise ValueError(f"the {role} {entry[role]!r} is not one of {list(properties)}")
    return NodeType(_titles(entry), properties, entry.get("caption", properties[0]), entry.get("note", ""))


def _check(ontology: Ontology) -> None:
    _names([ontology.name])
    _refuse_repeats(_names([*ontology.nodes, *ontology.edges]))
    for edge, kind in ontology.edges.items():
        if unknown := {label for ends in kind.ends for label in ends} - set(ontology.nodes):
            raise ValueError(f"{edge} joins {min(unknown)}, which is not a node type")


def _refuse_repeats(names: list[str] | tuple[str, ...]) -> None:
    """ladybug ignores the case of names, and keeps node and edge types in one namespace."""
    name, count = Counter(map(str.lower, names)).most_common(1)[0]
    if count > 1:
        raise ValueError(f"the name {name!r} is taken")
