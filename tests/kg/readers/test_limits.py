import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.readers import MAX_BYTES, GuideError, limits, read_guide
from tests.kg.readers.files import (
    csv_file,
    materials,
    old_workbook,
    refusal,
    rewritten,
    saved,
    table,
    workbook,
)

GUIDE = table("事项名称|所需材料\n落户|户口簿")
XLSX = saved(workbook(GUIDE))
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"x" * (MAX_BYTES + 1), "too_large"),
        (b"\xff\x00\x81\xff" * 9, "unknown_encoding"),
        (XLSX[:-100], "unreadable"),
        (saved(old_workbook(GUIDE)[0])[:600], "unreadable"),
        (csv_file(GUIDE[:1]), "no_rows"),
        (csv_file([*GUIDE, ["迁出", "长" * 40_000]]), "cell_too_long"),
        (csv_file([["列"] * 300]), "too_many_cells"),
        (b"<table><tr><td colspan=999999999>x</table>", "too_many_cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, code):
    assert refusal(data).code == code


def test_row_limit_counts_records(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    lines = [GUIDE[0], *([f"事项{number}", "照片"] for number in range(100))]
    assert len(read_guide(csv_file(lines[:4]), "guide.csv").rows) == 3
    for data in csv_file(lines[:5]), csv_file(lines), saved(workbook(lines)):
        assert refusal(data).code == "too_many_rows"


def test_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    assert refusal(rewritten(XLSX, SHEET, lambda xml: xml + b" " * 2**20)).code == "too_large_unpacked"


def test_text_multiplied_by_ditto_marks(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 5000)
    lines = [*GUIDE, ["迁出", "长" * 1000], *([f"事项{number}", "同上"] for number in range(9))]
    assert refusal(csv_file(lines)).code == "too_large_unpacked"


def test_stray_cell_in_the_far_corner():
    book = workbook(GUIDE)
    book.active["XFD1048576"] = "x"
    error = refusal(saved(book))
    assert (error.code, error.row) == ("too_many_cells", 1048576)


def test_claimed_size_and_merges_beyond_the_cells_cost_nothing():
    merge = b'</sheetData><mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    data = rewritten(
        XLSX, SHEET, lambda xml: xml.replace(b"A1:B2", b"A1:XFD1048576").replace(b"</sheetData>", merge)
    )
    page = "<table><tr><td>事项名称<td>材料<tr><td rowspan=999999999>落户<td>户口簿</table>".encode()
    assert (
        materials(read_guide(data, "a.xlsx")) == materials(read_guide(page, "a.html")) == [("落户", "户口簿")]
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from([SHEET, "xl/workbook.xml", "xl/styles.xml"]), st.integers(0, 900), st.binary(max_size=2)
)
def test_damaged_workbook_is_read_or_refused(part, place, junk):
    data = rewritten(XLSX, part, lambda xml: xml[:place] + junk + xml[place + 2 :])
    try:
        assert read_guide(data, "guide.xlsx").rows
    except GuideError as error:
        assert str(error)
