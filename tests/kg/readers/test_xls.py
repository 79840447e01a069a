"""Number formats are tested beside those of xlsx."""

import struct
import tracemalloc

import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.guide import Row
from kg.readers import GuideError, read_guide
from tests.kg.readers.files import materials, noticed, old_workbook, refusal, saved, table

GUIDE = table("事项名称|所需材料\n落户|户口簿\n迁出|身份证\n注销|死亡证明")
XLS = saved(old_workbook(GUIDE)[0])


def test_merged_cells():
    book, sheet = old_workbook([["事项名称", "所需材料", "电话"], ["落户", "户口簿", 12345], ["", "身份证"]])
    sheet.merge(1, 2, 0, 0)
    assert read_guide(saved(book), "guide.xls").rows == [
        Row("", "落户", "", {"materials": "户口簿\n身份证", "phone": "12345"})
    ]


def test_hidden_and_struck_rows_and_hidden_sheets_are_reported():
    book, sheet = old_workbook(GUIDE)
    sheet.row(1).hidden = True
    sheet.write(2, 1, "身份证", xlwt.easyxf("font: struck_out on"))
    sheet.write_rich_text(3, 1, ["死亡证明", ("、介绍信", xlwt.easyfont("struck_out on"))])
    hidden = book.add_sheet("旧版")
    hidden.visibility = 1
    hidden.write(65535, 255, "x")
    assert set(noticed(read_guide(saved(book), "guide.xls"))) == {
        ("hidden_rows", 2),
        ("struck_out", 3),
        ("struck_out", 4),
        ("hidden_sheet", None),
    }


def test_broken_formula_is_not_an_empty_cell():
    book, sheet = old_workbook(GUIDE)
    sheet.row(2).set_cell_error(1, "#REF!")
    error = refusal(saved(book), "guide.xls")
    assert (error.code, error.row) == ("error_cell", 3)


def test_a_far_cell_costs_little_and_counts_only_when_filled():
    book, sheet = old_workbook(GUIDE)
    sheet.write(65535, 255, "", xlwt.easyxf("borders: top thin"))
    assert len(materials(read_guide(saved(book), "guide.xls"))) == 3
    sheet.write(65535, 255, "x")
    data = saved(book)
    tracemalloc.start()
    error = refusal(data, "guide.xls")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (error.code, error.row) == ("too_many_cells", 65536) and peak < 50 * 2**20


def test_sectors_that_run_in_a_circle():
    def entry(name, kind, child, start):
        fields = struct.pack("<HBBiii36xiQ", 2 * len(name) + 2, kind, 1, -1, -1, child, start, 64)
        return name.encode("utf-16-le").ljust(64, b"\0") + fields

    header = XLS[:8] + struct.pack("<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, 2, 1, -2, 0, 0)
    sectors = struct.pack("<4i", -3, -2, -2, -2)
    directory = (entry("Root Entry", 5, 1, 3) + entry("Workbook", 2, -1, 0)).ljust(512, b"\0")
    # The first small sector names itself as the next.
    data = b"".join(part.ljust(512, b"\xff") for part in (header, sectors, directory, bytes(4), b""))
    error = refusal(data, "guide.xls")
    assert (error.code, error.__cause__) == ("unreadable", None)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(8, len(XLS) - 2), st.binary(min_size=2, max_size=2))
def test_damaged_workbook_is_read_or_refused(place, junk):
    try:
        assert read_guide(XLS[:place] + junk + XLS[place + 2 :], "guide.xls").rows
    except GuideError as error:
        assert str(error)
