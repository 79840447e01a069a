"""The path behind an answer: the very walk that the look-up makes, with the category above it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from kg.exploring.drawing import Drawing
from kg.exploring.explorer import Explorer, Shown
from kg.guide import SECTIONS, Row
from kg.schema import answer_of, section_edge
from kg.templates import walk_up


@dataclass(frozen=True, slots=True)
class Reached:
    section: str
    answer: Shown
    # The item or case above that lent the section. None where the row has its own.
    lender: Shown | None


def draw_path(
    drawing: Drawing, explorer: Explorer, row: Row, in_force: Callable[[str], bool], sections: Collection[str]
) -> list[Reached]:
    """Draws category, item and cases, and the answers to those of `sections` that the guide states."""
    steps = list(walk_up(explorer.store, row, in_force))
    subjects = [explorer.show(node) for node, _, _ in steps]
    above = explorer.branch(steps[-1][0], "HAS_ITEM", False, "Category").nodes[0]
    for subject in reversed(subjects):
        drawing.join(above, "HAS_ITEM" if subject.label == "Item" else "HAS_CASE", subject)
        above = subject

    reached: dict[str, Reached] = {}
    for subject, (_, owner, cells) in zip(subjects, steps, strict=True):
        for section in dict.fromkeys([*SECTIONS, *sorted(cells)]):
            if section in cells and section in sections and section not in reached:
                answer = explorer.show(answer_of(explorer.store.version, owner, section))
                drawing.join(subject, section_edge(section), answer)
                reached[section] = Reached(section, answer, None if subject is subjects[0] else subject)
    return list(reached.values())
