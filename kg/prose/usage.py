"""Where a cell's text stands in its source, and which of the source is in no cell."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kg.prose.document import Stretch


class Placed(NamedTuple):
    stretches: list[Stretch]
    # Lines that an admin wrote or changed, and that the source does not have.
    foreign: list[str]


def place(text: str, cell: str, extracted: Sequence[Stretch]) -> Placed:
    """A corrected cell is looked up line by line, first where it was extracted from."""
    if cell == "\n".join(text[start:end] for start, end in extracted):
        return Placed(list(extracted), [])
    placed, near = Placed([], []), extracted[0][0] if extracted else 0
    for line in filter(None, map(str.strip, cell.split("\n"))):
        starts = (
            text.find(line, start, end) for start, end in [*extracted, (near, len(text)), (0, len(text))]
        )
        if (start := next((start for start in starts if start >= 0), -1)) < 0:
            placed.foreign.append(line)
        else:
            placed.stretches.append((start, start + len(line)))
    return placed


def unused(text: str, used: Iterable[Stretch]) -> list[Stretch]:
    """Leaves out gaps of only spaces and punctuation."""
    gaps, done = [], 0
    for start, end in [*sorted(used), (len(text), len(text))]:
        if re.search(r"\w", gap := text[done:start]):
            gaps.append((start - len(gap.lstrip()), done + len(gap.rstrip())))
        done = max(done, end)
    return gaps
