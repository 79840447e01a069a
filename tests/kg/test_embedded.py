import random

from kg.guide import Row
from kg.schema import build_graph
from kg.stores.embedded import EmbeddedStore, write_graph

PIECES = ['"', '""', "\\", ",", "\n", "\r", "\r\n", " ", "\t", "#", "'", "\ufeff", "NULL", "证", "𠮷", "[1]"]


def test_any_text_reaches_the_file_unchanged_in_a_folder_of_any_name(tmp_path):
    chance = random.Random(0)
    texts = ["".join(chance.choices(PIECES, k=chance.choice([0, 1, 2, 9, 900]))) for _ in range(2000)]
    rows = [Row("", "事项", "", {"fee": text}, row_id=str(place)) for place, text in enumerate(texts)]
    (folder := tmp_path / "it's [问办] \\ *").mkdir()
    write_graph(build_graph("v", rows), folder / "graph")
    store = EmbeddedStore(folder / "graph", "v")
    assert dict(store.query("MATCH (a:Answer) RETURN a.row_id, a.text")) == {
        row.row_id: row.cells["fee"] for row in rows
    }
    assert store.query("MATCH (c:Category) RETURN c.name") == [[""]]
    assert [path.name for path in folder.iterdir()] == ["graph"]
