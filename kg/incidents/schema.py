"""Reports as nodes and edges, after `ontologies/incident.toml`.

Incidents whose reports use the same words for a place, a vehicle or a measure share its node.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kg.graph import Graph, Node, node_of
from kg.incidents.dates import hour_of
from kg.incidents.facts import day_in, facts_of, kind_of
from kg.incidents.report import Report
from kg.incidents.vocabulary import plain
from kg.ontology import load_ontology

GRAPH = "incident"
# From an incident to each type of thing that its report states.
EDGES = {
    "Time": "OCCURRED_ON",
    "Place": "OCCURRED_AT",
    "Subject": "INVOLVES",
    "Cause": "CAUSED_BY",
    "Outcome": "LED_TO",
    "Department": "HANDLED_BY",
    "Measure": "HANDLED_WITH",
    "Kind": "OF_KIND",
    "Method": "STUDIED_WITH",
}
REFERENCE_PLANS = 3


def incident_of(version: str, report_id: str) -> Node:
    return node_of(GRAPH, version, "Incident", report_id)


def build_graph(version: str, reports: Iterable[Report]) -> Graph:
    graph = Graph(load_ontology(GRAPH), version)
    measures: dict[str, dict[Node, list[Node]]] = defaultdict(dict)
    for report in reports:
        incident, stated = _add_report(graph, report)
        if kind := kind_of(report):
            graph.connect(incident, EDGES["Kind"], _add_named(graph, "Kind", kind))
            measures[kind][incident] = [node for node in stated if node[0] == "Measure"]
    for like_cases in measures.values():
        _add_reference_plans(graph, like_cases)
    return graph


def _add_named(graph: Graph, label: str, name: str) -> Node:
    graph.add(node := graph.node(label, name), name, plain(name))
    return node


def _add_report(graph: Graph, report: Report) -> tuple[Node, list[Node]]:
    facts, incident = facts_of(report), incident_of(graph.version, report.id)
    day, published = (str(each or "") for each in (day_in(report, facts), report.published))
    graph.add(incident, report.title, report.id, day, published)
    sentences = [graph.node("Sentence", report.id, str(place)) for place in range(len(report.sentences))]
    for place, (sentence, text) in enumerate(zip(sentences, report.sentences, strict=True)):
        graph.add(sentence, text, plain(text), report.id, str(place), report.title)
        graph.connect(incident, "TOLD_IN", sentence)

    stated: dict[Node, None] = {}
    for label, name, place in facts:
        if label == "Time":
            hour = hour_of(name)
            graph.add(node := graph.node(label, name, day), name, day, "" if hour is None else str(hour))
        else:
            node = _add_named(graph, label, name)
        graph.connect(sentences[place], "STATES", node)
        stated[node] = None
    stated |= {_add_named(graph, "Method", method): None for method in report.methods}
    for node in stated:
        graph.connect(incident, EDGES[node[0]], node)
    if report.source:
        graph.connect(_add_named(graph, "Source", report.source), "PUBLISHED", incident)
    return incident, list(stated)


def _add_reference_plans(graph: Graph, like_cases: dict[Node, list[Node]]) -> None:
    """What is most often done in incidents of one type, for each whose own report does not tell of it."""
    usual = Counter(measure for taken in like_cases.values() for measure in taken).most_common(
        REFERENCE_PLANS
    )
    for incident, taken in like_cases.items():
        for measure, times in usual:
            if times > 1 and measure not in taken:
                graph.connect(incident, "REFERENCE_PLAN", measure)
