import io
import json
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from chatbot.desk.letters.reading import read_letter_file
from nlp.letters import Letter, LetterFileError

LETTER = Letter("", date(2020, 3, 5), "养犬证", "怎么办", "到派出所办理。", "公安局")
LINE = {
    "date": "2020-03-05",
    "title": "养犬证",
    "text": "怎么办",
    "reply": "到派出所办理。",
    "department": "公安局",
}
HEADER = "标题,内容,答复,答复时间,答复部门\n"
ROW = "养犬证,怎么办,到派出所办理。,2020/3/5,公安局\n"


def read(text, name="来信.csv", **options):
    return read_letter_file(text.encode(), name, **options)


def test_a_workbook_is_read_by_its_headers_and_the_reply_s_date_wins():
    rows = [
        ["2020年网上来信汇总"],
        ["序号", "姓名", "留言主题", "留言时间", "留言详情", "承办\n单位", "答复意见（公开）", "答复时间"],
        [
            1,
            "某人",
            "养犬证",
            "2020年3月1日",
            "怎么办",
            "公安局",
            "到派出所办理。",
            datetime(2020, 3, 5, 9, 30),
        ],
        [2, "某人", "养犬证", "2020年3月1日", "怎么办", "", "到派出所办理。", ""],
        [3, "某人", "还没答复的", "2020年3月2日", "怎么办"],
    ]
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    reading = read_letter_file(file.getvalue(), "来信.xlsx")
    assert reading.letters == [LETTER, replace(LETTER, date=date(2020, 3, 1), department=None)]
    assert "姓名" not in reading.remarks[0]
    assert "1 行缺少问题或答复，未导入，最早的是第 5 行" in reading.remarks[1]


@pytest.mark.parametrize(
    "data",
    [
        (HEADER + ROW).encode("gb18030"),
        (HEADER + "\n" + ROW + HEADER).replace(",", "\t").encode("utf-16"),
        json.dumps(LINE | {"household": False}).encode("utf-8-sig"),
    ],
    ids=["GBK", "a repeated header", "JSON Lines"],
)
def test_the_content_decides_the_format(data):
    assert read_letter_file(data, "来信.txt").letters == [LETTER]


def test_rows_without_a_date_take_the_one_given():
    (letter,) = read("问题,答案\n养犬证怎么办,到派出所。", undated=date(2021, 1, 1)).letters
    assert (letter.date, letter.question) == (date(2021, 1, 1), "养犬证怎么办")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + ROW + ROW.replace("2020/3/5", "03/05/2020"), "第 3 行：“03/05/2020”不是日期"),
        (HEADER + ROW.replace("2020/3/5", ""), "第 2 行：没有日期"),
        (HEADER + ROW.replace("怎么办", "怎么,办"), "第 2 行：单元格比表头多"),
        (HEADER + ROW.replace("养犬证", "犬" * 301), "超过 300 字"),
        ("事项名称,所需材料\n出生登记,出生证", "没有找到来信"),
        (" ", "文件是空的"),
        (json.dumps(LINE) + "\n" + json.dumps(LINE | {"date": "5 March"}), 'line 2: "date"'),
        (json.dumps(LINE | {"title": "", "text": None}), 'line 1: a letter needs a "title"'),
        (json.dumps(LINE | {"reply": 7}), 'line 1: "reply"'),
    ],
    ids=lambda value: value[-12:],
)
def test_a_fault_names_its_place_and_cause(text, message):
    with pytest.raises(LetterFileError, match=message):
        read(text)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(list(LINE)), st.none() | st.integers() | st.text('犬,"\n\0 2-', max_size=6))
def test_any_value_is_read_as_storable_text_or_refused(key, value):
    for text in (json.dumps(LINE | {key: value}), HEADER + ROW.replace(LINE[key], str(value))):
        with suppress(LetterFileError):
            for letter in read(text).letters:
                assert letter.question
                assert "\0" not in letter.question + letter.reply + (letter.department or "")
