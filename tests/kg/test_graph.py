"""What every graph store must do. A new store joins the `any_store` fixture."""

import pytest

from kg.exploring.explorer import NEIGHBOUR_PAGE, SEARCH_PAGE, Explorer
from kg.exploring.needs import services_needing
from kg.guide import Row
from kg.ontology import load_ontology
from kg.schema import build_graph, material_of
from kg.templates import read_sections


@pytest.fixture
def store_of(any_store):
    return lambda rows, questions=(): any_store(lambda version: build_graph(version, rows, questions))


def row(row_id, case="", category="户口", district="", **cells):
    return Row(category, "出生登记", case, cells, district, row_id=row_id)


def read(store, of):
    return read_sections(store, of, lambda row_id: True)


def test_a_case_takes_what_it_lacks_from_the_cases_and_item_above_it(store_of):
    item = row("a", fee="免费", materials="户口簿", location="派出所")
    middle = row("b", "国内", materials="出生证")
    leaf = row("c", "国内 > 婚生", location="大厅")
    assert read(store_of([item, middle, leaf]), leaf) == {
        "fee": "免费",
        "materials": "出生证",
        "location": "大厅",
    }


def test_a_case_never_borrows_from_a_sibling_or_a_child(store_of):
    item, one, other = row("a"), row("b", "婚生", materials="结婚证"), row("c", "非婚生", fee="免费")
    store = store_of([item, one, other])
    assert read(store, other) == {"fee": "免费"}
    assert read(store, item) == {}


def test_rows_of_one_name_keep_their_own_cells_and_lend_none(store_of):
    first, second, case = row("a", fee="10元"), row("b", materials="照片"), row("c", "加急")
    store = store_of([first, second, case])
    assert [read(store, each) for each in (first, second, case)] == [
        {"fee": "10元"},
        {"materials": "照片"},
        {},
    ]


def test_a_row_out_of_force_lends_nothing(store_of):
    old, new, case = row("old", fee="10元"), row("new", fee="免费"), row("c", "加急")
    assert read_sections(store_of([old, new, case]), case, "old".__ne__) == {"fee": "免费"}


@pytest.mark.parametrize("where", [{"category": "卫健委"}, {"district": "南区"}])
def test_equal_names_elsewhere_are_other_items(store_of, where):
    case = row("b", "婚生", **where)
    assert read(store_of([row("a", fee="10元"), case]), case) == {}


def test_cypher_and_quotes_in_a_guide_stay_text(store_of):
    text = "'}) MATCH (n) DETACH DELETE n //\\\n\"$key [1, 2] NULL"
    odd = Row(text, text, "[1]", {"materials": text, text: "额外", "fee": "NULL", "phone": "010"}, row_id="a")
    assert read(store_of([odd]), odd) == odd.cells


def test_labelled_questions_point_at_their_rows(store_of):
    store = store_of([row("a", "婚生")], [("宝宝上户口", ["a", "gone"])])
    found = store.query(
        "MATCH (q:Question {version: $version})-[:ASKS_ABOUT]->(c:Cvt) RETURN q.text, c.name, c.graph",
        version=store.version,
    )
    assert found == [["宝宝上户口", "婚生", "guide"]]


def test_many_versions_can_be_open_at_once(store_of):
    rows = [row("a", fee=f"{number}元") for number in range(18)]
    stores = [store_of([each]) for each in rows]
    assert [read(store, each) for store, each in zip(stores, rows, strict=True)] == [
        each.cells for each in rows
    ]


def explorer_of(store):
    return Explorer(load_ontology("guide"), store)


def captions(nodes):
    return [node.caption for node in nodes]


def test_a_search_pages_through_all_types_and_sees_only_its_own_version(store_of):
    rows = [Row("许可类", f"许可{n:02}", cells={"fee": f"许可费{n}元"}, row_id=str(n)) for n in range(15)]
    explorer, labels = explorer_of(store_of(rows)), ["Category", "Item", "Answer"]
    store_of([Row("许可类", "别的许可", row_id="a")])
    (first, total), (second, _) = (explorer.search("许可", labels, skip) for skip in (0, SEARCH_PAGE))
    assert (len(first), total, len({node.id for node in first + second})) == (SEARCH_PAGE, 31, 31)
    assert captions(explorer.search("许可类 07", ["Item"])[0]) == ["许可07"]
    assert explorer.search("许可类", ["Item"]) == ([], 0)


@pytest.mark.parametrize("text", ["[1]", "{a:1}", "'})//", "NULL", "Ab%_\\", "12"])
def test_what_is_searched_for_stays_text(store_of, text):
    explorer = explorer_of(store_of([row("a", fee=f"共{text}元", materials="照片")]))
    assert captions(explorer.search(text.upper(), ["Answer"])[0]) == [f"共{text}元"]


def test_a_large_fan_out_comes_a_page_at_a_time(store_of):
    explorer = explorer_of(store_of([row(str(n), f"情形{n:02}") for n in range(NEIGHBOUR_PAGE + 2)]))
    item = explorer.node_of(explorer.search("出生", ["Item"])[0][0].id)
    assert [(each.edge, each.outward, each.total, len(each.nodes)) for each in explorer.expand(item)] == [
        ("HAS_ITEM", False, 1, 1),
        ("HAS_CASE", True, NEIGHBOUR_PAGE + 2, NEIGHBOUR_PAGE),
    ]
    assert captions(explorer.branch(item, "HAS_CASE", True, "Cvt", NEIGHBOUR_PAGE).nodes) == [
        "情形10",
        "情形11",
    ]


def test_of_two_rows_of_one_name_only_the_one_that_lists_a_material_needs_it(store_of):
    rows = [
        row("a", materials="照片\n户口簿"),
        row("b", materials="照片"),
        row("c", "婚生", materials="户口本"),
    ]
    explorer = explorer_of(store_of(rows))
    assert {need.row_id for need in services_needing(explorer, ["户口簿", "户口本"])} == {"a", "c"}
    assert explorer.branch(material_of(explorer.store.version, "照片"), "NEEDS", False, "Item").total == 1
