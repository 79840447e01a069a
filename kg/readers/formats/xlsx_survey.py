"""What calamine does not tell of an xlsx sheet: its size before it is loaded, and how its cells look."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from zipfile import ZipFile

from kg.readers import limits
from kg.readers.formats.xml_parts import parse, stream, switched_on
from kg.readers.grid import check_extent
from kg.readers.reading import GuideError, Notice

BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


@dataclass(slots=True)
class Looks:
    """Rows and columns count from 1."""

    number_formats: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    struck_rows: set[int] = field(default_factory=set)

    def notices(self, sheet: str) -> Iterator[Notice]:
        if self.hidden_rows:
            yield Notice("hidden_rows", sheet, min(self.hidden_rows), {"count": len(self.hidden_rows)})
        yield from (Notice("struck_out", sheet, row) for row in sorted(self.struck_rows))


def survey(archive: ZipFile) -> dict[str, Looks]:
    """The looks of each visible sheet, by name."""
    links = {link.get("Id"): link.get("Target", "") for link in parse(archive, "xl/_rels/workbook.xml.rels")}
    surveyor = _Surveyor(archive)
    sheets = {}
    for sheet in parse(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            target = links[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
            path = target[1:] if target.startswith("/") else "xl/" + target.removeprefix("xl/")
            name = sheet.get("name", "")
            sheets[name] = surveyor.sheet(name, path)
    return sheets


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:4])))


class _Surveyor:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.rows = self.cells = self.characters = 0
        styles = parse(archive, "xl/styles.xml")
        custom = {
            entry.get("numFmtId"): entry.get("formatCode")
            for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        formats = BUILT_IN_FORMATS | custom
        fonts = enumerate(styles.iterfind("{*}fonts/{*}font"))
        struck = {str(index) for index, font in fonts if switched_on(font.find("{*}strike"))}
        self.styles = {
            str(index): (formats.get(style.get("numFmtId")), style.get("fontId") in struck)
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        self.strings = [
            (sum(map(len, string.itertext())), any(map(switched_on, string.iter("{*}strike"))))
            for name in archive.namelist()
            if name.lower() == "xl/sharedstrings.xml"
            for string in stream(archive, name, "si")
        ]

    def sheet(self, name: str, path: str) -> Looks:
        looks = Looks()
        row = height = width = 0
        for line in stream(self.archive, path, "row"):
            row, column, filled = int(line.get("r", row + 1)), 0, False
            for cell in line:
                reference = REFERENCE.fullmatch(cell.get("r", ""))
                column = _column_number(reference[1]) if reference else column + 1
                if not len(cell):
                    continue
                filled = True
                height, width = max(height, int(reference[2]) if reference else row), max(width, column)
                number_format, struck = self.styles.get(cell.get("s", "0"), (None, False))
                kind = cell.get("t", "n")
                if kind == "s":
                    length, partly_struck = self.strings[int(cell.findtext("{*}v"))]
                    self.characters += length
                    struck = struck or partly_struck
                elif kind == "inlineStr":
                    struck = struck or any(map(switched_on, cell.iter("{*}strike")))
                elif kind == "n" and cell.find("{*}f") is not None and not cell.findtext("{*}v"):
                    raise GuideError("uncalculated", name, row)
                elif kind == "n" and number_format:
                    looks.number_formats[row, column] = number_format
                if struck:
                    looks.struck_rows.add(row)
            if filled and line.get("hidden") in ("1", "true"):
                looks.hidden_rows.add(row)
            self.rows += filled
            self._check(name, row, width, height)
        self.cells += width * height
        return looks

    def _check(self, name: str, row: int, width: int, height: int) -> None:
        # calamine allocates the whole rectangle around the cells, and a copy of each shared string.
        check_extent(name, row, width, self.cells + width * height)
        if self.rows > limits.MAX_ROWS + limits.MAX_TITLE_ROWS:
            raise GuideError("too_many_rows", name, None, {"limit": limits.MAX_ROWS})
        if self.characters > limits.MAX_CHARACTERS:
            raise GuideError("too_large_unpacked", name, row)
