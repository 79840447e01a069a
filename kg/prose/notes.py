"""The notes of a row: each question with its answer, and each remark with what stands under it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kg.guide import Row
from kg.prose.document import Document, Paragraph
from kg.prose.labels import NOTES, QUESTIONS
from kg.prose.nodes import ASKS, Node, read_nodes

NOTE_KEYS = (QUESTIONS, NOTES)


class Note(NamedTuple):
    key: str
    text: str


def notes_of(row: Row) -> list[Note]:
    """Read from the cells, so that a table's columns of these names, and an admin's edits, count too."""
    return [Note(key, text) for key in NOTE_KEYS if key in row.cells for text in _split(row.cells[key])]


def question_of(note: Note) -> str:
    asked, mark, _ = note.text.replace("?", "？").partition("\n答")[0].partition("答：")[0].rpartition("？")
    return ASKS.sub("", asked, count=1) if mark else ""


def _split(cell: str) -> Iterator[str]:
    document = Document.of([Paragraph(cell)], [])
    text, nodes = document.text, read_nodes(document)
    starts = [node.start for node in nodes if node.question or text[node.end - 1] in "？?"] if nodes else []
    if any(ASKS.match(text, node.body) for node in nodes):
        starts = [node.start for node in nodes if node.question]
    starts = starts or [
        node.start for before, node in pairwise(nodes) if _stands_apart(text, before, node, nodes[0])
    ]
    return filter(None, (text[start:end].strip() for start, end in pairwise([0, *starts, len(text)])))


def _stands_apart(text: str, before: Node, node: Node, first: Node) -> bool:
    """An entry of a list stays with the line that introduces the list, unless the cell is that list."""
    if node.marker:
        return bool(first.marker and first.marker.style == node.marker.style)
    return text[before.end - 1] in "。！" and not before.stands_alone
