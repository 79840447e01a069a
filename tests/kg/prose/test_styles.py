"""Each notice is written in another manner."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.guide import Row
from kg.prose.extraction import GUESSED, SHARED
from kg.prose.notes import notes_of, question_of
from kg.prose.numbering import read_marker
from kg.prose.usage import place, unused
from kg.readers import GuideError
from tests.kg.prose.files import NOTICES, cells_by_title, extracted, notice

LINES = [line for file in sorted(NOTICES.iterdir()) for line in file.read_text("utf-8").splitlines()]


def test_cases_that_recur_under_sections_are_rows_with_what_is_common():
    rows = cells_by_title(notice("cases_under_sections"))
    assert list(rows) == ["青禾市公共租赁住房申请 > 城镇低收入家庭", "青禾市公共租赁住房申请 > 新就业职工"]
    workers = rows["青禾市公共租赁住房申请 > 新就业职工"]
    assert (
        workers["materials"]
        == "申请人均须填写《公租房申请表》。\n（二）新就业职工\n1.毕业证书；\n2.劳动合同。"
    )
    assert workers["procedure"].startswith("1.提交材料。") and workers["procedure"].endswith("3.摇号配租。")
    assert workers["method_time"] == "住建部门在20个工作日内完成审核。"
    assert (workers["location"], workers["phone"]) == ("青禾市政务中心二楼住房保障窗口。", "0000-5550101")


def test_sections_after_the_last_item_are_for_all_and_say_so():
    first, second, third = extracted(notice("labels_in_lines")).found
    assert [each.row.cells["fee"] for each in (first, second, third)] == ["不收费", "40元/证", "20元/证"]
    assert first.row.name == ("白沙县居民身份证", "首次申领", "")
    assert first.row.cells["method_time"] == "15个工作日"
    assert first.doubts == dict.fromkeys(["location", "method_time", "注意事项"], SHARED)


def test_an_item_never_takes_a_section_that_is_its_neighbours_own():
    rows = cells_by_title(notice("run_of_guides"))
    assert rows["生育登记"] == {
        "conditions": "夫妻一方为本市户籍。",
        "materials": "1.身份证\n2.结婚证",
        "method_time": "即办",
    }
    assert rows["独生子女证补办"]["conditions"] == "原证遗失或者损毁。"
    assert rows["独生子女证补办"]["注意事项"] == "不予受理的情形\n已再生育的。"


def test_the_model_sorts_sentences_that_have_no_heading():
    talent, home, rent = extracted(notice("no_section_headings")).found
    assert [each.row.item for each in (talent, home, rent)] == ["人才落户", "购房落户", "租房落户"]
    assert home.row.cells == {
        "conditions": "在本市购买住宅并取得产权的，本人及配偶可申请迁入。",
        "materials": "应提交不动产权证书、结婚证。",
        "method_time": "派出所自受理之日起5个工作日内办结。",
        "fee": "以上业务均不收取任何费用。",
    }
    assert home.doubts["materials"] == GUESSED
    assert "区政务中心" in talent.row.cells["location"] and "location" not in rent.row.cells


def test_a_regulations_chapters_are_items_and_its_articles_cases():
    rows = cells_by_title(notice("regulation"))
    assert list(rows) == ["出生登记", "出生登记 > 婚内生育", "出生登记 > 国外出生", "死亡注销"]
    assert "结婚证" not in rows["出生登记 > 国外出生"]["materials"]
    assert rows["死亡注销"]["materials"].endswith("（一）死亡医学证明；\n（二）死者的居民身份证。")
    assert rows["死亡注销"]["legal_basis"] == "临川市常住户口登记管理规定（试行）\n第三章"


def test_cases_within_one_paragraph_each_get_their_own_papers_and_the_common_ones():
    rows = cells_by_title(notice("cases_in_sentences"))
    assert rows["石桥市住房公积金提取 > 退休"] == {
        "materials": "职工应当提供本人身份证和银行卡。\n退休的，提供退休证。"
    }
    assert all(
        paper in rows["石桥市住房公积金提取"]["materials"] for paper in ("购房合同", "无房证明", "退休证")
    )


def test_three_levels_are_category_item_and_case():
    assert [row.name for row in extracted(notice("categories")).rows] == [
        ("户口登记类", "出生登记", "婚生子女"),
        ("户口登记类", "出生登记", "非婚生子女"),
        ("户口登记类", "收养登记", ""),
        ("户口变更类", "变更姓名", ""),
        ("户口变更类", "补办户口迁移证件", ""),
    ]


def test_headings_need_no_numbers_styles_or_lines_of_their_own():
    rows = cells_by_title(notice("bare_lines"))
    assert list(rows) == ["失业保险金申领", "技能提升补贴申领"]
    assert rows["失业保险金申领"]["procedure"] == "申请\n审核材料\n发放"
    dog = cells_by_title(notice("one_paragraph"))["犬证办理"]
    assert (dog["location"], dog["常见问题"]) == ("居住地派出所。", "问：烈性犬可以办证吗？答：不可以。")


def test_questions_are_notes_with_their_whole_answers():
    [row] = extracted(notice("questions_only")).rows
    notes = notes_of(row)
    assert [question_of(note) for note in notes] == [
        "哪些人可以申请高龄津贴",
        "申请需要哪些材料",
        "老人住在外地，津贴还发吗",
    ]
    assert notes[2].text.endswith("2.与社区视频通话。")
    assert row.cells["materials"] == notes[1].text


def test_a_remark_keeps_the_list_under_it():
    row = Row("", "落户", cells={"注意事项": "一、须本人到场。\n二、下列人员除外：\n1.老人；\n2.儿童。"})
    assert [note.text for note in notes_of(row)] == [
        "一、须本人到场。",
        "二、下列人员除外：\n1.老人；\n2.儿童。",
    ]


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("第一百零五条 总则", 105),
        ("十二、材料", 12),
        ("⑩照片", 10),
        ("2.3 时限", 3),
        ("1.5倍工资", None),
        ("3 年以上", None),
    ],
)
def test_numbers_of_paragraphs_are_told_from_amounts(line, number):
    marker = read_marker(line)
    assert (marker and marker.number) == number


def test_a_corrected_cell_is_found_again_and_the_rest_is_unused():
    text = "甲：身份证\n乙：身份证\n户口簿\n照片。"
    placed = place(text, "身份证\n照片\n护照", [(8, 15)])
    assert placed == ([(8, 11), (16, 18)], ["护照"])
    assert [text[start:end] for start, end in unused(text, placed.stretches)] == [
        "甲：身份证\n乙：",
        "户口簿",
    ]


def test_thousands_of_nested_headings_are_no_trouble():
    rows = extracted(
        "".join(f"{marker}事项\n" for marker in ["一、", "1.", "（一）", "①"] * 300) + "所需材料：身份证"
    ).rows
    assert rows[-1].cells["materials"] == "身份证"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(LINES) | st.text("一、1.（）：。问答？【】| 材料", max_size=8),
        min_size=1,
        max_size=25,
    )
)
def test_whatever_the_order_of_lines_every_cell_is_verbatim(lines):
    try:
        extraction = extracted("\n".join(lines))
    except GuideError as error:
        assert error.code in ("no_prose_items", "empty_file")
        return
    text = extraction.document.text
    for found in extraction.found:
        assert found.row.item
        notes_of(found.row)
        for key, cell in found.row.cells.items():
            assert (
                cell == cell.strip() == "\n".join(text[start:end] for start, end in found.places[key]) != ""
            )


def test_each_item_of_a_notice_may_be_written_in_its_own_way():
    rows = cells_by_title(notice("mixed"))
    moves = [f"市外迁入 > {case}" for case in ("投靠配偶", "投靠父母", "工作调动")]
    assert list(rows) == [
        "出生登记",
        *moves,
        *(f"项目变更 > 变更{what}" for what in ("姓名", "民族", "性别")),
    ]
    assert all("20个工作日" in rows[title]["method_time"] for title in moves)
    assert rows["项目变更 > 变更民族"]["materials"] == "市民族事务部门批准证明、户口簿。"
    assert rows["出生登记"]["method_time"] == "当场办理。"
    assert "phone" not in rows["出生登记"], "a complaints line is not the one to ask at"


def test_articles_named_in_brackets_are_sections():
    [cells] = cells_by_title(notice("named_articles")).values()
    assert cells["materials"] == "申请时应当提交下列材料：\n（一）申请表；\n（二）学历学位证书。"
    assert "区人才服务中心" in cells["location"] and "30日内" in cells["method_time"]
    assert "（家属随迁）\n配偶和未成年子女可以随迁。" in cells["注意事项"]
