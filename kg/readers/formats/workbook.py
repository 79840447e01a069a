"""xlsx, and how a cell's value reads, in xls too."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, time, timedelta

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from kg.readers.formats.numbers import show_number
from kg.readers.formats.xlsx_survey import Looks
from kg.readers.grid import Grid, GridBuilder, check_extent
from kg.readers.reading import GuideError, Notice


def read_workbook(data: bytes, looks: Mapping[str, Looks], notices: list[Notice]) -> list[Grid]:
    builder = GridBuilder()
    grids = []
    for sheet in _sheets(data, notices):
        if sheet.end is None:
            continue
        name, look = sheet.name, looks.get(sheet.name, Looks())
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        check_extent(name, None, width, height * width)
        values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        merges = [(*start, *end) for start, end in sheet.merged_cell_ranges]
        grids.append(builder.build(name, shown_lines(values, look), merges))
        notices += look.notices(name)
    return grids


def shown_lines(values: Iterable[Sequence[object]], look: Looks) -> Iterator[list[str]]:
    for row, line in enumerate(values, 1):
        yield [
            _text(value, look.number_formats.get((row, column), "")) for column, value in enumerate(line, 1)
        ]


def _sheets(data: bytes, notices: list[Notice]) -> Iterator[CalamineSheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                notices.append(Notice("hidden_sheet", sheet.name))
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                yield book.get_sheet_by_name(sheet.name, load_merged_cells=True)
    except (GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    # A panic in calamine arrives as a BaseException whose class cannot be imported.
    except BaseException as error:
        raise GuideError("unreadable") from error


def _text(value: object, number_format: str) -> str:
    match value:
        case str():
            return value
        case bool():
            return "是" if value else "否"
        case int() | float():
            return show_number(value, number_format)
        case CellError():
            return value.value
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time():
            return value.isoformat("minutes")
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)
