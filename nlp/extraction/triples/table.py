"""OneRel's table: for each relation, three corners of the rectangle that a subject and an object span."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nlp.extraction.parsing import ROOT, Parse
from nlp.tagging.pieces import Pieces
from nlp.tagging.spans import Stretch

# Subject's beginning with object's beginning, subject's beginning with object's end, and the two ends.
BEGINNINGS, ACROSS, ENDS = CORNERS = range(3)
MAX_PIECES = 4
_WIDE = "\u2e80-\u9fff\uff00-\uffef“”‘’"
_UNIT = re.compile(rf"[{_WIDE}]|[^\s{_WIDE}]+")


class Triple(NamedTuple):
    subject: Stretch
    relation: str
    object: Stretch


class Cell(NamedTuple):
    row: int
    column: int
    tag: int


class Units:
    """The table's rows and columns: Chinese characters and other words, after a root at 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.stretches = [(ROOT, ROOT), *(found.span() for found in _UNIT.finditer(text))]
        self._starts = [start for start, _ in self.stretches]

    def at(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def inputs(self, pieces: Pieces, parse: Parse, labels: Sequence[str]) -> dict[str, np.ndarray]:
        """Each token with its unit, and each unit's head and label in both graphs."""
        ids, owners = [pieces.first], [0]
        for unit, (start, end) in enumerate(self.stretches[1:], 1):
            its = pieces.of(self.text[start:end])[:MAX_PIECES]
            ids, owners = ids + its, owners + [unit] * len(its)
        # A unit inside a word, or one that no parser has seen, hangs on the unit before it.
        heads = np.tile(np.arange(-1, len(self.stretches) - 1).clip(0), (len(parse), 1))
        numbers = np.zeros_like(heads)
        for graph, arcs in enumerate(parse):
            for word, head, label in arcs:
                if self.at(word) not in (0, self.at(head)):
                    heads[graph, self.at(word)] = self.at(head)
                    numbers[graph, self.at(word)] = labels.index(label) + 1 if label in labels else 0
        given = {"ids": [*ids, pieces.last], "owners": [*owners, 0], "heads": heads, "labels": numbers}
        return {name: np.array([value], np.int64) for name, value in given.items()}

    def cells(self, triples: Iterable[Triple], relations: Sequence[str]) -> Iterator[Cell]:
        for subject, relation, target in triples:
            top, bottom, left, right = (
                self.at(place) for start, end in (subject, target) for place in (start, end - 1)
            )
            first = len(CORNERS) * relations.index(relation)
            yield Cell(top, left, first + BEGINNINGS)
            yield Cell(top, right, first + ACROSS)
            yield Cell(bottom, right, first + ENDS)

    def triples(self, cells: Iterable[Cell], relations: Sequence[str]) -> list[Triple]:
        """From each corner across, the nearest corners to its left and below it."""
        marked = defaultdict(list)
        for row, column, tag in cells:
            if row and column:
                marked[divmod(tag, len(CORNERS))].append((row, column))
        found = []
        for number, relation in enumerate(relations):
            for top, right in marked[number, ACROSS]:
                lefts = [c for r, c in marked[number, BEGINNINGS] if r == top and c <= right]
                bottoms = [r for r, c in marked[number, ENDS] if c == right and r >= top]
                if lefts and bottoms:
                    found.append(
                        Triple(self._join(top, min(bottoms)), relation, self._join(max(lefts), right))
                    )
        return sorted(found)

    def _join(self, first: int, last: int) -> Stretch:
        return self.stretches[first][0], self.stretches[last][1]
