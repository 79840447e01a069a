"""Turns a file into grids. The content decides the format: portals save web pages and CSV as .xls."""

import io
import re
import zipfile
import zlib
from pathlib import PurePath

from kg.readers import limits
from kg.readers.grid import Grid
from kg.readers.reading import GuideError, Notice

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
UNSUPPORTED = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"MIME-Version": "MHT",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"Rar!": "RAR",
}
MARKUP = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|table|div|style|title|p|h\d)\b)", re.IGNORECASE)
# What zipfile, lxml and the conversion of attributes raise on a damaged file.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    SyntaxError,
    LookupError,
    ValueError,
)


def check_size(data: bytes) -> None:
    if len(data) > limits.MAX_BYTES:
        raise GuideError("too_large", params={"limit": limits.MAX_BYTES // 2**20})
    if not data.strip():
        raise GuideError("empty_file")


def read_grids(data: bytes, filename: str, notices: list[Notice]) -> list[Grid]:
    check_size(data)
    for signature, name in UNSUPPORTED.items():
        if data.startswith(signature):
            raise GuideError("unsupported_format", params={"format": name})
    suffix = PurePath(filename).suffix.lower()
    if data.startswith(b"PK\x03\x04"):
        try:
            return _read_archive(data, suffix, notices)
        except DAMAGE as error:
            raise GuideError("unreadable") from error
    if data.startswith(OLE_SIGNATURE):
        if suffix in (".doc", ".wps"):
            raise GuideError("unsupported_format", params={"format": suffix})
        from kg.readers.formats.xls import read_xls

        return read_xls(data, notices)
    return _read_text(data, notices)


def check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise GuideError("too_large_unpacked")
    # The sizes above are only claims until every part has been unpacked against its checksum.
    if archive.testzip():
        raise GuideError("unreadable")


def _read_archive(data: bytes, suffix: str, notices: list[Notice]) -> list[Grid]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive)
        if "xl/workbook.xml" in archive.namelist():
            from kg.readers.formats.workbook import read_workbook
            from kg.readers.formats.xlsx_survey import survey

            return read_workbook(data, survey(archive), notices)
        if "word/document.xml" in archive.namelist():
            from kg.readers.formats.word import read_word

            return read_word(archive, notices)
    name = "ZIP" if suffix in ("", ".xlsx", ".docx") else suffix
    raise GuideError("unsupported_format", params={"format": name})


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # No threshold of "mess": lists and Chinese punctuation look messy, and wrong text matches no header.
    decoded = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=100).best()
    if decoded is None:
        raise GuideError("unknown_encoding")
    return str(decoded)


def _read_text(data: bytes, notices: list[Notice]) -> list[Grid]:
    text = decode(data)
    if "urn:schemas-microsoft-com:office:spreadsheet" in text[:2000] and "<Workbook" in text[:2000]:
        raise GuideError("unsupported_format", params={"format": "XML"})
    if MARKUP.match(text):
        from kg.readers.formats.web import read_page

        return read_page(text, notices)
    from kg.readers.formats.delimited import read_delimited

    return [read_delimited(text)]
