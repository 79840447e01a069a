"""Which services need a material."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.exploring.explorer import Explorer, Shown
from kg.materials import materials_in
from kg.schema import SUBJECTS, material_of

NEEDING = {
    label: f"MATCH (:Material {{key: $key}})<-[:NEEDS]-(s:{label})-[:MATERIALS]->(a:Answer) "
    "RETURN s.key, s.name, s.within, a.row_id, a.text"
    for label in SUBJECTS
}


@dataclass(frozen=True, slots=True)
class Need:
    row_id: str
    subject: Shown
    # Under the names that this row uses.
    materials: list[Shown]


def services_needing(explorer: Explorer, names: Iterable[str]) -> list[Need]:
    """The rows whose own cell lists the material under any of its names."""
    needs: dict[str, Need] = {}
    for name in names:
        node = material_of(explorer.store.version, name)
        material = Shown(explorer.id_of(node), "Material", name, "")
        for label, statement in NEEDING.items():
            for key, caption, note, row_id, cell in explorer.store.query(statement, key=node[1]):
                # Rows of one name share the node, and only one of them may list it.
                if name in materials_in(cell):
                    subject = Shown(explorer.id_of((label, key)), label, caption, note)
                    needs.setdefault(row_id, Need(row_id, subject, [])).materials.append(material)
    return sorted(needs.values(), key=lambda need: (need.subject.note, need.subject.caption, need.row_id))
