"""A release as nodes and edges, after `ontologies/guide.toml`."""

from collections.abc import Iterable

from kg.graph import Graph, Node, node_of
from kg.guide import SECTIONS, Row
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


def build_graph(version: str, rows: Iterable[Row], questions: Iterable[tuple[str, list[str]]] = ()) -> Graph:
    """`questions` pairs a labelled question with the ids of the rows that answer it."""
    graph = Graph(load_ontology(GRAPH), version)
    subjects = {}
    for row in rows:
        parent = graph.node("Category", row.category)
        graph.add(parent, row.category)
        for node, name in zip(path_of(version, row), [row.item, *row.cases], strict=True):
            if graph.add(node, name):
                graph.connect(parent, "HAS_ITEM" if node[0] == "Item" else "HAS_CASE", node)
            parent = node
        subjects[row.row_id] = parent
        for section, text in row.cells.items():
            answer = graph.node("Answer", row.row_id, section)
            graph.add(answer, row.row_id, section, text)
            graph.connect(parent, section.upper() if section in SECTIONS else EXTRA_EDGE, answer)
    for text, row_ids in questions:
        question = graph.node("Question", text)
        if graph.add(question, text):
            for subject in {subjects[row_id] for row_id in row_ids if row_id in subjects}:
                graph.connect(question, "ASKS_ABOUT", subject)
    return graph
