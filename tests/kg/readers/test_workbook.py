from datetime import date, datetime, time

import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from kg.readers import read_guide
from tests.kg.readers.files import materials, noticed, old_workbook, refusal, saved, table, workbook

GUIDE = table("事项名称|所需材料\n落户|户口簿\n迁出|身份证\n注销|死亡证明")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (10, "General", "10"),
        (10, "0.00_ ", "10"),
        (0, "General", "0"),
        (12.5, "0", "12.5"),
        (0.1 + 0.2, "General", "0.3"),
        (13800138000, "General", "13800138000"),
        (5398305110, "00000000000", "05398305110"),
        (5398305110, "0000\\-0000000", "0539-8305110"),
        (5, '0"个工作日"', "5个工作日"),
        (20, 'General"元"', "20元"),
        (20, '"¥"#,##0.00;[Red]-0', "¥20"),
        (0.07, "0%", "7%"),
        (datetime(2026, 3, 1), "yyyy/m/d", "2026-03-01"),
        (datetime(2026, 3, 1, 8, 30), 'yyyy"年"m"月"d"日" h:mm', "2026-03-01 08:30"),
        (time(8, 30), "h:mm", "08:30"),
        (1.5, "[h]:mm", "36:00"),
        (True, "General", "是"),
    ],
)
def test_values_read_as_shown(value, number_format, shown):
    book = workbook([["事项名称", "备注"], ["落户", value]])
    book.active["B2"].number_format = number_format
    assert read_guide(saved(book), "guide.xlsx").rows[0].cells == {"备注": shown}
    book, sheet = old_workbook([["事项名称", "备注"], ["落户"]])
    sheet.write(1, 1, value, xlwt.easyxf(num_format_str=number_format))
    assert read_guide(saved(book), "guide.xls").rows[0].cells == {"备注": shown}


def test_date_cells():
    book = workbook([["事项名称", "生效日期"], ["落户", date(2026, 3, 1)]])
    assert read_guide(saved(book), "guide.xlsx").rows[0].valid_from == date(2026, 3, 1)


def test_every_visible_sheet_is_read_and_the_others_reported():
    book = workbook([["请勿修改表头"]])
    for name, lines in {
        "户籍": GUIDE[:2],
        "旧版": GUIDE,
        "证件": [["材料", "事项"], ["照片", "办证"]],
    }.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book["旧版"].sheet_state = "hidden"
    reading = read_guide(saved(book), "guide.xlsx")
    assert materials(reading) == [("落户", "户口簿"), ("办证", "照片")]
    assert {(notice.code, notice.sheet) for notice in reading.notices} == {
        ("skipped_sheet", "Sheet"),
        ("hidden_sheet", "旧版"),
    }


def test_hidden_and_struck_rows_are_reported():
    book = workbook(GUIDE)
    book.active.row_dimensions[2].hidden = True
    book.active["B3"].font = Font(strike=True)
    book.active["B4"] = CellRichText("死亡证明", TextBlock(InlineFont(strike=True), "、介绍信"))
    assert noticed(read_guide(saved(book), "a.xlsx")) == [
        ("hidden_rows", 2),
        ("struck_out", 3),
        ("struck_out", 4),
    ]


@pytest.mark.parametrize(("value", "code"), [("=A1", "uncalculated"), ("#REF!", "error_cell")])
def test_broken_formula_is_not_an_empty_cell(value, code):
    error = refusal(saved(workbook([*GUIDE, ["分户", value]])), "guide.xlsx")
    assert (error.code, error.sheet, error.row) == (code, "Sheet", 5)


def test_rows_are_numbered_as_on_the_sheet():
    book = workbook([[], [], ["", "事项名称", "办理条件"], ["", "落户", "符合下列条件："]])
    assert noticed(read_guide(saved(book), "guide.xlsx")) == [("cut_off", 4)]
