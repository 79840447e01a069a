"""Builds small guide files in memory."""

import csv
import io
import zipfile

import openpyxl
import pytest
import xlwt

from kg.readers import GuideError, read_guide


def csv_file(lines, separator=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(lines)
    return out.getvalue().encode(encoding)


def table(text):
    """Lines of cells from text in which | separates cells and ¶ breaks a line inside one."""
    return [
        [cell.strip().replace("¶", "\n") for cell in line.split("|")] for line in text.strip().splitlines()
    ]


def workbook(lines, merges=()):
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append([None if cell == "" else cell for cell in line])
    for merge in merges:
        book.active.merge_cells(merge)
    return book


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def rewritten(data, name, change):
    """A zip file with one of its parts changed."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return out.getvalue()


def read(text, **options):
    return read_guide(csv_file(table(text)), "guide.csv", **options)


def read_merged(text, *merges, **options):
    return read_guide(saved(workbook(table(text), merges)), "guide.xlsx", **options)


def refusal(data, filename="guide.csv", **options):
    with pytest.raises(GuideError) as caught:
        read_guide(csv_file(table(data)) if isinstance(data, str) else data, filename, **options)
    return caught.value


def noticed(reading):
    return [(notice.code, notice.row) for notice in reading.notices]


def materials(reading):
    return [(row.title, row.cells.get("materials", "")) for row in reading.rows]


def old_workbook(lines):
    """An Excel 97 workbook, and its one sheet."""
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet", cell_overwrite_ok=True)
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            sheet.write(row, column, cell)
    return book, sheet
