"""Turns a file into a document. As with tables, the content decides the format."""

import io
import zipfile
from collections.abc import Callable

from kg.prose.document import Document, Paragraph
from kg.readers.formats import DAMAGE, MARKUP, OLE_SIGNATURE, UNSUPPORTED, check_archive, check_size, decode
from kg.readers.reading import GuideError, Notice

# A PDF may have a few bytes before its signature.
PDF_HEAD = 1024


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:PDF_HEAD] and not data.startswith(b"PK")


def read_document(data: bytes, filename: str, progress: Callable[[float], object] = str) -> Document | None:
    """None for a file that cannot hold prose, such as a workbook. The table readers judge those."""
    check_size(data)
    notices: list[Notice] = []
    if is_pdf(data):
        from kg.prose.formats.pdf import read_pdf

        return Document.of(read_pdf(data, notices, progress), notices)
    if data.startswith(b"PK\x03\x04"):
        try:
            return _read_archive(data, notices)
        except DAMAGE as error:
            raise GuideError("unreadable") from error
    if data.startswith((OLE_SIGNATURE, *UNSUPPORTED)):
        return None
    text = decode(data)
    if MARKUP.match(text) and "<Workbook" not in text[:2000]:
        from kg.prose.formats.web import read_page

        return Document.of(read_page(text, notices), notices)
    return Document.of([Paragraph(text)], notices) if filename.lower().endswith(".txt") else None


def _read_archive(data: bytes, notices: list[Notice]) -> Document | None:
    from kg.prose.formats.word import read_word

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "word/document.xml" not in archive.namelist():
            return None
        check_archive(archive)
        return Document.of(read_word(archive, notices), notices)
