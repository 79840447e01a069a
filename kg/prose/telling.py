"""Whether a file is a table or prose."""

import re
from collections.abc import Callable

from kg.prose.document import MAX_CHARACTERS, Document
from kg.prose.formats import is_pdf, read_document
from kg.readers import GuideError, Reading
from kg.readers.limits import MAX_TITLE_ROWS
from kg.readers.spellings import guess_role

# A table's title and footnotes are shorter than this.
LEAST_PROSE = 300
# What the table readers say of a notice that has small tables of its own.
NO_GUIDE_TABLE = ("no_table", "no_rows", "no_item_column", "missing_item", "sideways")


def prose_instead(
    data: bytes, filename: str, as_table: Reading | GuideError, progress: Callable[[float], object] = str
) -> Document | None:
    """None where the table readers' result stands, be it rows or a fault."""
    if is_pdf(data):
        return read_document(data, filename, progress)
    if filename.lower().endswith(".txt"):
        # The table readers would take any text for a table of one column.
        document = read_document(data, filename)
        return document if document and not _is_delimited(document.text) else None
    if isinstance(as_table, Reading):
        # A notice may end in a list of police stations, whose 名称 reads as an item.
        read = sum(len(row.title) + sum(map(len, row.cells.values())) for row in as_table.rows)
        document = read_document(data, filename) if read < MAX_CHARACTERS / 3 else None
        return document if document and _flowing(document) > max(LEAST_PROSE, 2 * read) else None
    if as_table.code not in NO_GUIDE_TABLE or not (document := read_document(data, filename)):
        return None
    return document if as_table.code == "no_table" or 2 * _flowing(document) > len(document.text) else None


def _is_delimited(text: str) -> bool:
    lines = [
        re.split(r'"?[\t,;|]"?', line.strip('"'))
        for line in text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS]
    ]
    has_header = any(guess_role(cell) == "item" for cells in lines for cell in cells)
    return has_header or (len(lines[0]) > 1 and len(set(map(len, lines[:3]))) == 1)


def _flowing(document: Document) -> int:
    return sum(line.end - line.start for line in document.lines if not line.in_table)
