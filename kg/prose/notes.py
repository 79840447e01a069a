"""The notes of a row: each question with its answer, and each remark with what stands under it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kg.guide import Row
from kg.prose.document import Document, Paragraph
from kg.prose.labels import NOTES, QUESTIONS
from kg.prose.nodes import ASKS, Node, read_nodes

NOTE_KEYS = (QUESTIONS, NOTES)
LONG_REMARK = 100


class Note(NamedTuple):
    key: str
    text: str


def notes_of(row: Row) -> list[Note]:
    """Read from the cells, so that a table's columns of these names, and an admin's edits, count too."""
    return [Note(key, text) for key in NOTE_KEYS if key in row.cells for text in _split(row.cells[key])]


def question_of(note: Note) -> str:
    asked, mark, _ = note.text.replace("?", "？").partition("\n答")[0].partition("答：")[0].rpartition("？")
    return ASKS.sub("", asked, count=1) if mark else ""


def _split(cell: str) -> list[str]:
    document = Document.of([Paragraph(cell)], [])
    text, nodes = document.text, read_nodes(document)
    asks_by_mark = any(ASKS.match(text, node.body) for node in nodes)
    starts = [n.start for n in nodes if n.question or (not asks_by_mark and text[n.end - 1] in "？?")]
    parts = (
        text[start:end].strip() for start, end in pairwise([0, *(starts or _remarks(text, nodes)), len(text)])
    )
    return list(filter(None, parts))


def _remarks(text: str, nodes: list[Node]) -> Iterator[int]:
    """Where each starts. A list stays with the line that introduces it, unless they grow too long."""
    start, styles = 0, [node.marker.style for node in nodes[:1] if node.marker]
    for before, node in pairwise(nodes):
        if not node.marker:
            apart = text[before.end - 1] in "。！" and not before.stands_alone
        else:
            is_long = node.start - start > LONG_REMARK and node.marker.is_major
            apart = node.marker.style in styles or is_long
            styles += [node.marker.style] * is_long
        if apart:
            yield (start := node.start)
