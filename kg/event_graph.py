"""Past events as nodes and edges, after `ontologies/event.toml`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from kg.graph import Graph, node_of
from kg.ontology import load_ontology
from kg.stores.protocol import GraphStore

GRAPH = "event"
EDGES = {"Trigger": "HAS_TRIGGER", "EventType": "BELONGS_TO", "Argument": "INCLUDES"}
DEALINGS = {
    label: f"MATCH (:{label} {{key: $key}})<-[:{edge}]-(e:Event)-[:DEALT_BY]->(d:Department) "
    "RETURN d.number, count(e)"
    for label, edge in EDGES.items()
}

# A label of EDGES or an argument's role; and a name.
Entity = tuple[str, str]


def _label(kind: str) -> str:
    return kind if kind in EDGES else "Argument"


def build_event_graph(
    version: str, events: Iterable[tuple[str, int, Sequence[Entity]]], departments: Mapping[int, str]
) -> Graph:
    """An event is its source, the number of its department, and its entities."""
    graph = Graph(load_ontology(GRAPH), version)
    for number, name in departments.items():
        graph.add(graph.node("Department", str(number)), name, str(number))
    for source, number, entities in events:
        event = graph.node("Event", source)
        words = dict.fromkeys(name for kind, name in entities if kind != "EventType")
        graph.add(event, " ".join(words) or source, source)
        graph.connect(event, "DEALT_BY", graph.node("Department", str(number)))
        for kind, name in entities:
            node = graph.node(label := _label(kind), kind, name)
            graph.add(node, *((name, kind) if label == "Argument" else (name,)))
            graph.connect(event, EDGES[label], node)
    return graph


def dealings_with(store: GraphStore, entity: Entity) -> Counter[int]:
    """How many events with this entity each department dealt with."""
    label, key = node_of(GRAPH, store.version, _label(entity[0]), *entity)
    return Counter({int(number): count for number, count in store.query(DEALINGS[label], key=key)})
