"""A release as nodes and edges, after `ontologies/guide.toml`."""

from collections.abc import Iterable

from kg.graph import Graph, Node, node_of
from kg.guide import CASE_SEPARATOR, SECTIONS, Row
from kg.materials import materials_in
from kg.ontology import load_ontology

GRAPH = "guide"
SUBJECTS = ("Item", "Cvt")
EXTRA_EDGE = "EXTRA"


def path_of(version: str, row: Row) -> list[Node]:
    """The row's item, then each of its cases. A district's rows have nodes of their own."""
    names = [row.category, row.district, row.item, *row.cases]
    return [
        node_of(GRAPH, version, "Cvt" if depth else "Item", *names[: 3 + depth])
        for depth in range(len(names) - 2)
    ]


def answer_of(version: str, row_id: str, section: str) -> Node:
    return node_of(GRAPH, version, "Answer", row_id, section)


def material_of(version: str, name: str) -> Node:
    return node_of(GRAPH, version, "Material", name)


def section_edge(section: str) -> str:
    return section.upper() if section in SECTIONS else EXTRA_EDGE


def build_graph(version: str, rows: Iterable[Row], questions: Iterable[tuple[str, list[str]]] = ()) -> Graph:
    """`questions` pairs a labelled question with the ids of the rows that answer it."""
    graph = Graph(load_ontology(GRAPH), version)
    subjects = {}
    # Rows of one name share a node, and may list the same material.
    needs: dict[tuple[Node, str], None] = {}
    for row in rows:
        subject = subjects[row.row_id] = _add_row(graph, row)
        needs.update({(subject, name): None for name in materials_in(row.cells.get("materials", ""))})
    for subject, name in needs:
        graph.add(material := material_of(version, name), name)
        graph.connect(subject, "NEEDS", material)
    for text, row_ids in questions:
        question = graph.node("Question", text)
        if graph.add(question, text):
            for subject in {subjects[row_id] for row_id in row_ids if row_id in subjects}:
                graph.connect(question, "ASKS_ABOUT", subject)
    return graph


def _add_row(graph: Graph, row: Row) -> Node:
    """Returns the node that holds its answers."""
    parent, names = graph.node("Category", row.category), [row.item, *row.cases]
    graph.add(parent, row.category)
    for depth, node in enumerate(path_of(graph.version, row)):
        above = CASE_SEPARATOR.join(names[:depth]) or row.category
        if graph.add(node, names[depth], _within(above, row.district)):
            graph.connect(parent, "HAS_CASE" if depth else "HAS_ITEM", node)
        parent = node
    for section, text in row.cells.items():
        answer = answer_of(graph.version, row.row_id, section)
        within = _within(row.title, row.district, SECTIONS.get(section, section))
        graph.add(answer, row.row_id, section, text, within)
        graph.connect(parent, section_edge(section), answer)
    return parent


def _within(*names: str) -> str:
    return " · ".join(filter(None, names))
