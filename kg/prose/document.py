"""A document as one text. Whatever is found in it is a stretch of that text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from kg.readers.grid import clean
from kg.readers.reading import GuideError, Notice
from kg.readers.spellings import guess_role

MAX_PAGES = 300
MAX_CHARACTERS = 300_000
CELL_SEPARATOR = " | "

Stretch = tuple[int, int]


class Look(NamedTuple):
    """Ordered by prominence."""

    # 9 for a first-level heading, down to 0 for body text.
    rank: int = 0
    size: float = 0
    centred: bool = False
    bold: bool = False


class Paragraph(NamedTuple):
    text: str
    look: Look = Look()
    in_table: bool = False


class Line(NamedTuple):
    start: int
    end: int
    look: Look
    in_table: bool


def too_long() -> GuideError:
    return GuideError("prose_too_long", params={"pages": MAX_PAGES, "characters": MAX_CHARACTERS})


def heading_rank(level: int) -> int:
    return 10 - level if 1 <= level <= 9 else 0


def table_row(cells: Sequence[str]) -> Iterator[Paragraph]:
    """A row as a line of text, or as a line for each label that has its value beside it."""
    filled = list(filter(None, map(clean, cells)))
    labelled = (
        len(filled) % 2 == 0 and all(map(guess_role, filled[::2])) and not any(map(guess_role, filled[1::2]))
    )
    for part in [filled[at : at + 2] for at in range(0, len(filled), 2)] if labelled else [filled]:
        yield Paragraph(CELL_SEPARATOR.join(part), in_table=True)


@dataclass(frozen=True)
class Document:
    text: str
    lines: list[Line]
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def of(cls, paragraphs: Iterable[Paragraph], notices: list[Notice]) -> Self:
        texts, lines, start = [], [], 0
        for paragraph, look, in_table in paragraphs:
            for text in filter(None, map(clean, clean(paragraph).split("\n"))):
                texts.append(text)
                lines.append(Line(start, start + len(text), look, in_table))
                start += len(text) + 1
        return cls("\n".join(texts), lines, notices)

    @cached_property
    def _usual_look(self) -> Look:
        weights: Counter[Look] = Counter()
        for line in self.lines:
            weights[line.look] += line.end - line.start
        return weights.most_common(1)[0][0]

    def stands_out(self, look: Look) -> bool:
        return look > self._usual_look
