"""Gathers sorted pieces into rows. A case has what is its own, and what its item says for all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kg.guide import SECTIONS
from kg.prose.document import Stretch
from kg.prose.labels import ESSENTIAL, NOTES, QUESTIONS
from kg.prose.nodes import Node
from kg.prose.owners import Owner
from kg.prose.sorting import Piece

KEYS = (*SECTIONS, NOTES, QUESTIONS)
# These add up. An item's own place, time or fee replaces the general one.
ADDING = {*ESSENTIAL, NOTES, QUESTIONS}
# With none of these, a heading is no service.
SUBSTANCE = {*ESSENTIAL, "procedure", "location", "method_time", "fee", QUESTIONS}


@dataclass(eq=False)
class Holder:
    """The document, a category, an item or a case."""

    owner: Owner | None = None
    node: Node | None = None
    parent: "Holder | None" = None
    pieces: list[Piece] = field(default_factory=list)
    # Written once under a later item, for this one too.
    borrowed: list[Piece] = field(default_factory=list)
    children: dict[str, "Holder"] = field(default_factory=dict)

    def path(self) -> list["Holder"]:
        return [*(self.parent.path() if self.parent else ()), self]

    def walk(self) -> Iterator["Holder"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def gather(text: str, pieces: Sequence[Piece], owners: dict[Node, Owner]) -> Holder:
    root = Holder()

    def inside(holder: Holder, owner: Owner, node: Node | None) -> Holder:
        # A case comes up again under each section. Two items of one name stay two.
        name = text[slice(*owner.name)] + ("" if owner.is_case else str(owner.name))
        return holder.children.setdefault(name, Holder(owner, node, holder))

    for piece in sorted(pieces, key=lambda piece: piece.start):
        holder = root
        for node in reversed([node for node in piece.node.upwards() if node in owners]):
            holder = inside(holder, owners[node], node)
        holder.pieces.append(piece)
    for holder in list(root.walk()):
        # One "if" is an exception. Several that each ask for their own papers are cases.
        names = {text[slice(*p.case)] for p in holder.pieces if p.case and p.key == "materials"}
        for piece in [
            p for p in holder.pieces if len(names) > 1 and p.case and text[slice(*p.case)] in names
        ]:
            holder.pieces.remove(piece)
            inside(holder, Owner(piece.case or (0, 0), True), None).pieces.append(piece)
        _share_afterwords(list(holder.children.values()))
    return root


def _share_afterwords(items: list[Holder]) -> None:
    """A section that no item so far has, written outside the numbering of the last, is for them all."""
    run: list[Holder] = []
    for item in items:
        sections = [child for child in item.node.children if child.label] if item.node else []
        stated = {piece.key for other in run for piece in other.pieces if not piece.mention}
        styles = [section.marker and section.marker.style for section in sections]
        for section, style in zip(sections if run else (), styles, strict=False):
            keys, is_last = set(section.label.keys if section.label else ()), item is items[-1]
            apart = style != styles[0] and (is_last or keys <= SECTIONS.keys())
            closing = is_last and len(run) > 1 and keys <= {"location", "phone"}
            if (apart or closing) and keys.isdisjoint(stated | ESSENTIAL):
                shared = [
                    p
                    for p in item.pieces
                    if p.start >= section.start and p.key not in ESSENTIAL | (stated - {NOTES, QUESTIONS})
                ]
                for other in run:
                    other.borrowed += shared
                run = []
                break
        else:
            run.append(item)


def cells_by_row(root: Holder) -> Iterator[tuple[Holder, dict[str, list[Piece]]]]:
    """Where cases differ only in one section, their item has a row too, and they take the rest from it."""
    general: set[Holder] = set()
    for holder in root.walk():
        below = list(holder.walk())[1:]
        own_keys = ({piece.key for piece in other.pieces if not piece.mention} for other in below)
        only_cases = all(map(_is_named_in_its_text, below))
        if below and not (only_cases and all(len(keys & SECTIONS.keys()) < 2 for keys in own_keys)):
            continue
        general.add(holder)
        cells = _cells(
            holder.path(), [piece for inner in (holder, *below) for piece in inner.pieces + inner.borrowed]
        )
        if holder.parent in general:
            cells = {
                key: found
                for key, found in cells.items()
                if any(p.key == key for i in holder.walk() for p in i.pieces)
            }
        if not SUBSTANCE.isdisjoint(cells) and (holder.pieces or below):
            yield holder, cells


def _is_named_in_its_text(case: Holder) -> bool:
    """Only then can the texts of several cases stand in one cell."""
    owner = case.owner
    return bool(owner and owner.is_case and any(p.start <= owner.name[0] < p.end for p in case.pieces))


def _cells(path: list[Holder], own: list[Piece]) -> dict[str, list[Piece]]:
    levels = [
        [p for p in holder.pieces + holder.borrowed if _is_general(p, path[-1])] for holder in path[:-1]
    ]
    stated: dict[str, list[Piece]] = defaultdict(list)
    mentioned: dict[str, list[Piece]] = defaultdict(list)
    for level in [own, *reversed(levels)]:
        for found, wanted in ((stated, False), (mentioned, True)):
            settled = set(found) - ADDING
            for piece in (p for p in level if p.mention == wanted and p.key not in settled):
                found[piece.key].append(piece)
    cells = {key: _choose(key, stated[key], mentioned[key]) for key in KEYS}
    return {key: sorted(found, key=lambda piece: piece.start) for key, found in cells.items() if found}


def _choose(key: str, stated: list[Piece], mentioned: list[Piece]) -> list[Piece]:
    """Under a heading a section is complete. Without one, every word on the place, time or fee counts."""
    if stated and (key in ADDING or not all(piece.guessed for piece in stated)):
        return stated
    return stated + ([piece for piece in mentioned if piece.listed] or mentioned)


def _is_general(piece: Piece, holder: Holder) -> bool:
    """Loose remarks around an item hold for its cases. Those around many items may be about anything."""
    return not piece.guessed or piece.key not in ADDING or bool(holder.owner and holder.owner.is_case)


def merged(text: str, pieces: Iterable[Piece]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for start, end, *_ in pieces:
        if stretches and not text[stretches[-1][1] : start].strip():
            stretches[-1] = stretches[-1][0], max(end, stretches[-1][1])
        else:
            stretches.append((start, end))
    return stretches
