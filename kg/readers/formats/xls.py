"""Excel 97 to 2003. calamine shows no formats here, and fills the whole rectangle around a stray cell."""

import io
from collections.abc import Iterator
from datetime import timedelta

import xlrd
from xlrd.compdoc import CompDoc
from xlrd.formatting import std_format_strings
from xlrd.sheet import Cell, Sheet

from kg.readers.formats.workbook import shown_lines
from kg.readers.formats.xlsx_survey import BUILT_IN_FORMATS, Looks
from kg.readers.grid import Grid, GridBuilder, check_extent
from kg.readers.reading import GuideError, Notice

# The end of the year 9999, where it is earliest. A phone number in a date column is far beyond it.
LAST_DAY = 2_957_003


def read_xls(data: bytes, notices: list[Notice]) -> list[Grid]:
    try:
        return list(_grids(_open(data), notices))
    except GuideError:
        raise
    # On a damaged file xlrd raises whatever its parsing trips over, assertions included.
    except Exception as error:
        raise GuideError("unreadable") from error


def _open(data: bytes) -> xlrd.Book:
    # xlrd warns on standard output unless it is given a log.
    log = io.StringIO()
    # It follows a small file's chain of sectors for ever if that runs in a circle.
    container, seen = CompDoc(data, log), set()
    for entry in container.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < container.min_size_std_stream:
            sector = entry.first_SID
            while sector >= 0:
                if sector in seen:
                    raise GuideError("unreadable")
                seen.add(sector)
                sector = container.SSAT[sector]
    return xlrd.open_workbook(
        file_contents=data,
        logfile=log,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        # Exports from PHP portals have overlapping sectors, which Excel accepts.
        ignore_workbook_corruption=True,
    )


def _grids(book: xlrd.Book, notices: list[Notice]) -> Iterator[Grid]:
    builder, cells = GridBuilder(), 0
    for sheet in book:
        book.unload_sheet(sheet.number)
        # Cells that only have a border or a colour do not count.
        widths = [_filled_width(sheet, row) for row in range(sheet.nrows)]
        height = max((row for row, width in enumerate(widths, 1) if width), default=0)
        width = 0 if sheet.visibility else max(widths, default=0)
        cells += max(width * height, sheet.nrows)
        check_extent(sheet.name, height, width, cells)
        if sheet.visibility:
            notices.append(Notice("hidden_sheet", sheet.name))
        elif height:
            look = _looks(sheet, widths)
            values = (
                [_value(book, cell) for cell in sheet.row_slice(row, 0, filled)] + [""] * (width - filled)
                for row, filled in enumerate(widths[:height])
            )
            merges = [(top, left, bottom - 1, right - 1) for top, bottom, left, right in sheet.merged_cells]
            yield builder.build(sheet.name, shown_lines(values, look), merges)
            notices += look.notices(sheet.name)


def _filled_width(sheet: Sheet, row: int) -> int:
    return len(bytes(sheet.row_types(row)).rstrip(bytes([xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK])))


def _looks(sheet: Sheet, widths: list[int]) -> Looks:
    looks, book = Looks(), sheet.book
    struck = {index for index, font in enumerate(book.font_list) if font.struck_out}
    for row, width in enumerate(widths):
        if width and row in sheet.rowinfo_map and sheet.rowinfo_map[row].hidden:
            looks.hidden_rows.add(row + 1)
        for column, cell in enumerate(sheet.row_slice(row, 0, width)):
            if cell.value == "" or cell.xf_index >= len(book.xf_list):
                continue
            style = book.xf_list[cell.xf_index]
            runs = sheet.rich_text_runlist_map.get((row, column), ())
            if style.font_index in struck or any(font in struck for _start, font in runs):
                looks.struck_rows.add(row + 1)
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                looks.number_formats[row + 1, column + 1] = _number_format(book, cell)
    return looks


def _number_format(book: xlrd.Book, cell: Cell) -> str:
    key = book.xf_list[cell.xf_index].format_key
    text = book.format_map[key].format_str
    # For a format that the file does not spell out, xlrd supplies the American one, with its dollar sign.
    return BUILT_IN_FORMATS.get(str(key), "") if text == std_format_strings.get(key) else text or ""


def _value(book: xlrd.Book, cell: Cell) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_DATE if 0 <= cell.value <= LAST_DAY:
            pattern = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
            if pattern.lower().startswith(("[h", "[m", "[s")):
                return timedelta(days=cell.value)
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
    return cell.value
