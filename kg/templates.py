"""The Cypher that answers are read with. Users' text only ever travels as a parameter."""

from collections.abc import Callable, Iterator

from kg.graph import Node
from kg.guide import Row
from kg.schema import SUBJECTS, path_of
from kg.stores.protocol import GraphStore

ANSWERS = {
    label: f"MATCH (:{label} {{key: $key}})-[]->(a:Answer) RETURN a.row_id, a.section, a.text"
    for label in SUBJECTS
}
PARENT = {label: f"MATCH (:Cvt {{key: $key}})<-[:HAS_CASE]-(p:{label}) RETURN p.key" for label in SUBJECTS}


def _parent(store: GraphStore, key: str) -> Node:
    return next((label, found[0][0]) for label in SUBJECTS if (found := store.query(PARENT[label], key=key)))


def walk_up(
    store: GraphStore, row: Row, in_force: Callable[[str], bool]
) -> Iterator[tuple[Node, str, dict[str, str]]]:
    """Each node from a row's own up to its item, with the id and the cells of the row that speaks for it.

    As in the paper, a CVT node goes back into the template until the walk ends. One hop at a time
    is several times faster than a variable-length path.
    """
    label, key = own = path_of(store.version, row)[-1]
    while True:
        answers = store.query(ANSWERS[label], key=key)
        if (label, key) == own:
            owners = {row.row_id}
        else:
            owners = {row_id for row_id, _, _ in answers if in_force(row_id)}
        # Two rows of one name disagree, and a case below them cannot know which is its own.
        owner = owners.pop() if len(owners) == 1 else ""
        yield (label, key), owner, {section: text for row_id, section, text in answers if row_id == owner}
        if label == "Item":
            return
        label, key = _parent(store, key)


def read_sections(store: GraphStore, row: Row, in_force: Callable[[str], bool]) -> dict[str, str]:
    """A row's cells, and for those it lacks, the cells of the cases and the item above it."""
    sections: dict[str, str] = {}
    for _, _, cells in walk_up(store, row, in_force):
        sections = cells | sections
    return sections
