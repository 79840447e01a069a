import docx
import pytest
from docx.shared import Pt

from chatbot.prose.reading import read_file
from kg.prose.document import MAX_CHARACTERS, MAX_PAGES
from kg.prose.extraction import Extraction
from kg.readers import GuideError, Reading, read_guide
from tests.kg.prose.files import PICTURE, cells_by_title, extracted, notice, pdf_file
from tests.kg.readers.files import saved

PAGE = """<html><head><meta charset="gbk"><title>网站</title></head><body>
<div><a href="/">首页</a> &gt; <a href="/a">办事指南</a></div><nav>办理地点：导航</nav>
<table><tr><td><h1>户口业务须知</h1><div>
<h2>迁入</h2><p>迁入是常办业务。</p><p><b>所需</b><b>材料</b>：</p><ol><li><p>身份证；</p></li><li>户口簿。</li></ol>
<p style="display:none">3.旧材料。</p>
<h2>迁出</h2><h3>所需材料</h3>准迁证。<br>户口簿。
<table><tr><td>办理时限</td><td>当场办结。</td><td>收费</td><td>不收费。</td></tr></table>
</div></td></tr></table><div>咨询电话：0000-1111 网站维护</div></body></html>"""
FIRST_PAGE = [
    (220, 20, "居住证办理须知"),
    (120, 20, "一、办理条件"),
    (120, 20, "在本市居住半年以上，并且有稳定工作满"),
    (80, 20, "3年的人员可以申领，连续就读的也可以申"),
    (280, 12, "- 1 -"),
]
SECOND_PAGE = [
    (80, 20, "领。"),
    (120, 20, "二、所需材料"),
    (120, 20, "1.居⺠⾝份证、居住证明和就业证明。"),
    (280, 12, "- 2 -"),
]


def read(data, filename):
    return read_file(data, filename, lambda: read_guide(data, filename))


def add_table(document, lines):
    table = document.add_table(len(lines), len(lines[0]))
    for row, line in zip(table.rows, lines, strict=True):
        for cell, text in zip(row.cells, line, strict=True):
            cell.text = text


def test_word_headings_are_known_by_style_or_by_look():
    document = docx.Document()
    document.add_heading("户口业务须知", 1)
    document.add_heading("迁入", 2)
    document.add_paragraph("在本市就业满一年的人员，可以申请迁入。")
    document.add_heading("申请材料", 3)
    add_table(document, [["材料名称", "份数"], ["身份证", "1"]])
    document.add_heading("迁出", 2)
    document.add_paragraph().add_run("需要带的有关材料").font.size = Pt(16)
    document.add_paragraph().add_run("准迁证").font.strike = True
    extraction = extracted(saved(document), "须知.docx")
    assert {row.item: row.cells for row in extraction.rows} == {
        "迁入": {
            "conditions": "在本市就业满一年的人员，可以申请迁入。",
            "materials": "材料名称 | 份数\n身份证 | 1",
        },
        "迁出": {"materials": "准迁证"},
    }
    assert [each.code for each in extraction.document.notices] == ["prose_struck_out"]


def test_a_page_is_read_without_its_menus_hidden_text_and_footer():
    rows = cells_by_title(PAGE.encode("gbk"), "须知.html")
    assert rows["迁入"]["materials"] == "1.身份证；\n2.户口簿。"
    assert rows["迁出"] == {"materials": "准迁证。\n户口簿。", "method_time": "当场办结。", "fee": "不收费。"}


def test_a_pdfs_lines_are_joined_across_pages_and_a_scanned_page_is_named():
    extraction = extracted(pdf_file(FIRST_PAGE, SECOND_PAGE, PICTURE), "须知.pdf")
    [row] = extraction.rows
    assert (
        row.cells["conditions"]
        == "在本市居住半年以上，并且有稳定工作满3年的人员可以申领，连续就读的也可以申领。"
    )
    assert row.cells["materials"] == "1.居民身份证、居住证明和就业证明。"
    assert "第 3 页是扫描件" in str(extraction.document.notices[0])


@pytest.mark.parametrize(
    ("data", "filename", "code"),
    [
        (pdf_file(PICTURE, PICTURE), "扫描.pdf", "scanned_pdf"),
        (b"%PDF-1.4\nbroken", "a.pdf", "unreadable_pdf"),
        (pdf_file(*[PICTURE] * (MAX_PAGES + 1)), "a.pdf", "prose_too_long"),
        (("材料。" * 1000 + "\n").encode() * (MAX_CHARACTERS // 3000), "a.txt", "prose_too_long"),
        ("<p>会议指出，各部门要高度重视。</p>".encode(), "a.html", "no_prose_items"),
        ("甲,乙\n1,2\n".encode(), "a.txt", "no_item_column"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(db, data, filename, code):
    with pytest.raises(GuideError) as caught:
        read(data, filename)
    assert caught.value.code == code


def test_a_notice_with_a_small_table_is_prose_and_a_table_with_a_title_is_not(db):
    table, prose = docx.Document(), docx.Document()
    table.add_paragraph("户口业务一览表")
    add_table(table, [["事项名称", "所需材料"], ["迁入", "身份证"]])
    for line in notice("regulation").splitlines():
        prose.add_paragraph(line)
    add_table(prose, [["名称", "电话"], ["城关派出所", "0000-1234"]])
    assert isinstance(read(saved(table), "a.docx"), Reading)
    assert isinstance(read(saved(prose), "a.docx"), Extraction)


def test_a_text_file_is_a_table_only_if_it_has_columns(db):
    assert isinstance(read("事项名称\t所需材料\n迁入\t身份证。\n".encode(), "a.txt"), Reading)
    assert isinstance(read(notice("bare_lines").encode("utf-16"), "a.txt"), Extraction)


def test_digits_in_a_smaller_font_stay_in_their_line():
    page = [(80, 20, "一、办理条件：居住满半年并且有稳定工作。"), (80, 20, "二、办理时限：15个工作日")]
    data = pdf_file(page, digit_size=12)
    assert cells_by_title(data, "须知.pdf")["通知"]["method_time"] == "15个工作日"
