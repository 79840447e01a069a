"""Looks for cells and rows that were read faithfully but are probably wrong."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from kg.guide import SECTIONS, Row
from kg.readers import limits
from kg.readers.columns import NUMBER, stated_unit, takes_unit
from kg.readers.names import DITTO
from kg.readers.reading import GuideError, Notice, excerpt
from kg.readers.table import Table

FORMULA_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)|#{4,}")
UNFINISHED = (
    "，",
    ",",
    "、",
    "：",
    ":",
    "（",
    "(",
    "《",
    "“",
    "…",
    "...",
    "以及",
    "或者",
    "或",
    "如下",
    "下列",
    "包括",
)
BRACKETS = (("（(", "）)"), ("《", "》"))
CROSS_REFERENCE = re.compile(
    r"(?<![合共相不陪协认会])同(?:上(?![级海学一报])|左|第.{1,3}[项条行])|见(?:上|下|附)[表件]"
)
GARBLED = re.compile(
    r"\ufffd|\?{3}|锟斤拷|</?(?:br|p|b|div|span)\b[^<>]{0,80}>|&(?:nbsp|amp|lt|gt);|\[\d+m|DISPIMG|^(?:NaN|nan|inf|null|NULL|None)$"
)
# An area code without its zero, or a number that a spreadsheet shortened.
ODD_PHONE = re.compile(r"(?![48]00)(?:10\d{8}|[2-9]\d{9,10})|\d+\.0+|\d(?:\.\d+)?[Ee]\+?\d+")
# How many rows of one name are compared with each other.
RIVALS = 20


def check_cells(table: Table, units: Mapping[str, str]) -> Iterator[Notice]:
    for column, (header, role) in enumerate(zip(table.headers, table.roles, strict=True)):
        if role == "ignore":
            continue
        wants_unit = takes_unit(header, role) and header not in units and not stated_unit(header)
        above = ""
        for record in table.records:
            text = record.cells[column]
            if not text or text == above:
                continue
            above = text
            if FORMULA_ERROR.fullmatch(text):
                raise GuideError(
                    "error_cell", table.sheet, record.row, {"header": header, "text": excerpt(text)}
                )
            if wants_unit and NUMBER.fullmatch(text):
                wants_unit = False
                yield Notice("bare_value", table.sheet, record.row, {"header": header, "text": str(text)})
            for code, found in _doubts(text, role):
                yield Notice(code, table.sheet, record.row, {"header": header, "text": excerpt(found)})


def _doubts(text: str, role: str) -> Iterator[tuple[str, str]]:
    if found := GARBLED.search(text):
        yield "garbled", found[0]
    if role == "phone" and ODD_PHONE.fullmatch(text):
        yield "odd_phone", text
    if role in SECTIONS or role == "extra":
        if text.endswith(UNFINISHED) or _left_open(text):
            yield "cut_off", text[-15:]
        if (found := CROSS_REFERENCE.search(text)) and not DITTO.fullmatch(text):
            yield "cross_reference", found[0]


def _left_open(text: str) -> bool:
    line = text.rpartition("\n")[2]
    return not line.endswith("。") and any(
        max(map(line.rfind, opening)) > max(map(line.rfind, closing)) for opening, closing in BRACKETS
    )


def check_rows(placed: Iterable[tuple[str, int, Row]], notices: list[Notice]) -> list[Row]:
    """The rows, each id on the first that has it."""
    rows: list[Row] = []
    ids: set[str] = set()
    earlier: dict[tuple[str, ...], list[tuple[str, int, Row]]] = {}
    characters = 0
    for sheet, number, row in placed:
        lengths = list(map(len, row.cells.values()))
        characters += sum(lengths)
        if max(lengths, default=0) > limits.MAX_CELL_LENGTH:
            raise GuideError("cell_too_long", sheet, number, {"limit": limits.MAX_CELL_LENGTH})
        if characters > limits.MAX_CHARACTERS:
            raise GuideError("too_large_unpacked", sheet, number)
        if row.row_id and row.row_id in ids:
            notices.append(Notice("repeated_id", sheet, number, {"text": excerpt(row.row_id)}))
            row = replace(row, row_id="")
        ids.add(row.row_id)
        if not row.cells:
            notices.append(Notice("no_cells", sheet, number, {"title": excerpt(row.title)}))
        rivals = earlier.setdefault((*row.name, row.district), [])
        for other_sheet, other_row, other in rivals[-RIVALS:]:
            if row.overlaps(other):
                params: dict[str, str | int] = {
                    "title": excerpt(row.title),
                    "other_sheet": other_sheet,
                    "other_row": other_row,
                }
                notices.append(
                    Notice("duplicate" if row.cells == other.cells else "conflict", sheet, number, params)
                )
                break
        rivals.append((sheet, number, row))
        rows.append(row)
    return rows
