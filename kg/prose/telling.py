"""Whether a file is a table or prose."""

from collections.abc import Callable

from kg.prose.document import MAX_CHARACTERS, Document
from kg.prose.formats import is_pdf, read_document
from kg.readers import GuideError, Reading

# A table's title and footnotes are shorter than this.
LEAST_PROSE = 300
# What the table readers say of a notice that has small tables of its own, or that is plain text.
NO_GUIDE_TABLE = (
    "no_table",
    "no_rows",
    "no_item_column",
    "missing_item",
    "sideways",
    "long_row",
    "bad_quotes",
)


def prose_instead(
    data: bytes, filename: str, as_table: Reading | GuideError, progress: Callable[[float], object] = str
) -> Document | None:
    """None where the table readers' result stands, be it rows or a fault."""
    if is_pdf(data):
        return read_document(data, filename, progress)
    if isinstance(as_table, Reading):
        # A notice may end in a list of police stations, whose 名称 reads as an item.
        read = sum(len(row.title) + sum(map(len, row.cells.values())) for row in as_table.rows)
        document = read_document(data, filename) if read < MAX_CHARACTERS / 3 else None
        flowing = document and not filename.lower().endswith(".txt") and _flowing(document)
        return document if flowing and flowing > max(LEAST_PROSE, 2 * read) else None
    if as_table.code not in NO_GUIDE_TABLE or not (document := read_document(data, filename)):
        return None
    if as_table.code == "no_table":
        return document
    is_delimited = (
        document.text.count("\t") + document.text.count(",")
        >= len(document.lines)
        > document.text.count("。")
    )
    return document if 2 * _flowing(document) > len(document.text) and not is_delimited else None


def _flowing(document: Document) -> int:
    return sum(line.end - line.start for line in document.lines if not line.in_table)
