import random

import pytest

from kg.graph import Graph
from kg.guide import SECTIONS
from kg.ontology import FOLDER, OntologyError, load_ontology, parse_ontology
from kg.stores.embedded import EmbeddedStore, write_graph

SHOP = """
title = { zh = "商店", en = "Shop" }
[nodes]
Order = { zh = "订单", en = "Order", properties = ["end", "note"], caption = "note" }
Thing = { zh = "商品", en = "Thing", properties = ["name"] }
[edges]
HOLDS = { zh = "含有", en = "holds", from = ["Order", "Thing"], to = ["Thing"] }
"""


def test_any_ontology_is_stored_with_its_name_and_version_on_every_node(tmp_path):
    graph = Graph(parse_ontology("shop", SHOP), "v1")
    order, thing = graph.node("Order", "1"), graph.node("Thing", "1")
    graph.add(order, "", "急")
    graph.add(thing, "笔")
    graph.connect(order, "HOLDS", thing)
    write_graph(graph, tmp_path / "shop")
    found = EmbeddedStore(tmp_path / "shop", "v1").query(
        "MATCH (o:`Order`)-[:HOLDS]->(t) RETURN o.`end`, o.note, t.name, t.graph, t.version"
    )
    assert found == [["", "急", "笔", "shop", "v1"]]
    assert order[1] != thing[1]


def test_a_graph_refuses_what_its_ontology_lacks():
    graph = Graph(parse_ontology("shop", SHOP), "v1")
    with pytest.raises(ValueError, match="Order takes"):
        graph.add(graph.node("Order", "1"), "one value")
    with pytest.raises(ValueError, match="does not join Thing to Order"):
        graph.connect(graph.node("Thing", "1"), "HOLDS", graph.node("Order", "1"))


def test_the_guide_has_an_edge_for_each_section_under_its_header():
    edges = load_ontology("guide").edges
    assert {section: edges[section.upper()].titles["zh"] for section in SECTIONS} == SECTIONS


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('to = ["Thing"]', 'to = ["Person"]', "HOLDS joins Person"),
        ('to = ["Thing"]', 'to = "Thing"', "not a list of names"),
        ('["name"]', '["a`b"]', "not a name"),
        ('["name"]', '["Version"]', "'version' is taken"),
        ("HOLDS =", "THING =", "'thing' is taken"),
        ('caption = "note"', 'caption = "price"', "caption 'price'"),
        ('zh = "商品", ', "", "'zh' is missing"),
        ("[edges]", "[edges", "line 6"),
    ],
)
def test_a_faulty_ontology_says_what_is_wrong(old, new, complaint):
    with pytest.raises(OntologyError, match=complaint):
        parse_ontology("shop", SHOP.replace(old, new))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_a_damaged_file_loads_whole_or_is_refused(path):
    text, chance = path.read_text(encoding="utf-8"), random.Random(0)
    for _ in range(150):
        cut = chance.randrange(len(text))
        try:
            ontology = parse_ontology(path.stem, text[:cut] + text[cut + chance.randint(1, 12) :])
        except OntologyError:
            continue
        joined = {label for edge in ontology.edges.values() for ends in edge.ends for label in ends}
        assert joined <= set(ontology.nodes)
