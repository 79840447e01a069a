"""Writes rows as tables that read back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from kg.guide import SECTIONS, Row
from kg.readers.escaping import escape
from kg.readers.spellings import EXTRA_MARK, STANDARD_HEADERS, guess_role

NAMES = ("category", "item", "case")
OPTIONAL = ("district", "valid_from", "valid_to")
# xlsx spells a character as _x000B_, so text that looks like that needs its underscore spelled too.
XLSX_SPECIAL = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")
INSTRUCTIONS = [
    "填写说明（本表不会导入）",
    "每个事项的每种情形填一行。只有“事项名称”必填，指南没有写明的内容请留空。",
    "情形有多个层级时用“ > ”分隔，如：随父母登记 > 婚生。各情形共用的内容，可另填一行并把情形留空。",
    "一个单元格内的多份材料请分行填写（Alt+Enter）。时限和费用请写明单位，如：5个工作日、20元。",
    "各区县规定不同时，分行填写并注明区划。日期按年-月-日填写，如：2026-03-01；长期有效的留空。",
    "可以增加其他列，它们会作为附加栏目显示。",
]


def to_csv(rows: Iterable[Row]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(escape, line) for line in _table(list(rows)))
    return out.getvalue()


def to_xlsx(rows: Iterable[Row]) -> bytes:
    return workbook({"办事指南": _table(list(rows))})


def template_xlsx() -> bytes:
    """It has no example row, which someone would forget to delete."""
    headers = [STANDARD_HEADERS[role] for role in (*NAMES, *SECTIONS, *OPTIONAL)]
    return workbook({"办事指南": [headers], "填写说明": [[line] for line in INSTRUCTIONS]})


def _table(rows: Sequence[Row]) -> list[list[str]]:
    fields = ["row_id", *(role for role in OPTIONAL if any(getattr(row, role) for row in rows))]
    extras = list(dict.fromkeys(key for row in rows for key in row.cells if key not in SECTIONS))
    headers = [STANDARD_HEADERS[role] for role in (*NAMES, *SECTIONS, *fields)]
    lines = [
        [
            *row.name,
            *(row.cells.get(key, "") for key in SECTIONS),
            *(str(getattr(row, role) or "") for role in fields),
            *(row.cells.get(key, "") for key in extras),
        ]
        for row in rows
    ]
    return [[*headers, *map(_extra_header, extras)], *lines]


def _extra_header(key: str) -> str:
    safe = guess_role(key) in ("", "extra") and not key.endswith(EXTRA_MARK)
    return key if safe else key + EXTRA_MARK


def workbook(sheets: Mapping[str, Sequence[Sequence[str | float | None]]]) -> bytes:
    """The first line of each sheet is its header. Text stays text, and numbers stay numbers."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    shade = PatternFill("solid", fgColor="DDE6F3")
    book.add_named_style(NamedStyle("text", Font(size=11), alignment=wrapped, number_format="@"))
    book.add_named_style(NamedStyle("header", Font(size=11, bold=True), shade, number_format="@"))

    @cache
    def styled(title: str, column: int, style: str) -> Cell:
        """Styling a cell is slow. A line is written as it is appended, so the next can use its cells."""
        cell = WriteOnlyCell(book[title])
        cell.style = style
        return cell

    def cell_of(value: str | float | None, column: int, style: str) -> Cell | float | None:
        if not isinstance(value, str):
            return value
        if not value:
            return None
        cell = styled(sheet.title, column, style)
        cell.value = XLSX_SPECIAL.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        # openpyxl takes text that starts with = for a formula.
        cell.data_type = "s"
        return cell

    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number in range(1, len(lines[0]) + 1):
            column = sheet.column_dimensions[get_column_letter(number)]
            column.width = 30 if len(lines[0]) > 1 else 110
            # So that a phone number typed later keeps its zero.
            column.number_format, column.alignment = "@", wrapped
        for index, line in enumerate(lines):
            sheet.append([cell_of(value, at, "text" if index else "header") for at, value in enumerate(line)])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
