from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.incidents.dates import day_of, hour_of
from kg.incidents.periods import Period, PeriodError, take_period
from kg.incidents.questions import BeyondError, read_question

TODAY = date(2025, 1, 2)


@pytest.mark.parametrize(
    ("phrase", "day", "hour"),
    [
        ("昨天下午1点多", date(2025, 1, 1), 13),
        ("前晚7时30分", date(2024, 12, 31), 19),
        ("１２月３０日凌晨", date(2024, 12, 30), 2),
        ("二十六日晚七时许", date(2024, 12, 26), 19),
        ("今（2）日夜里1点", TODAY, 1),
        ("去年1月1日", date(2024, 1, 1), None),
        ("二〇二〇年三月五日 16:45", date(2020, 3, 5), 16),
        ("目前日均", None, None),
        ("当日中午12时", None, 12),
        ("2月30日", None, None),
    ],
)
def test_a_phrase_is_dated_from_its_report(phrase, day, hour):
    assert (day_of(phrase, TODAY), hour_of(phrase)) == (day, hour)


def test_without_the_date_of_the_report_only_a_whole_date_counts():
    assert [day_of(phrase, None) for phrase in ("昨天", "3月5日", "2020年3月5日")] == [
        None,
        None,
        date(2020, 3, 5),
    ]


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("去年", "2024-01-01", "2024-12-31"),
        ("上个月", "2024-12-01", "2024-12-31"),
        ("上周", "2024-12-23", "2024-12-29"),
        ("最近三天", "2024-12-30", "2025-01-02"),
        ("08年下半年", "2008-07-01", "2008-12-31"),
        ("2024-2", "2024-02-01", "2024-02-29"),
        ("2006到2008年", "2006-01-01", "2008-12-31"),
        ("2007年9月3日至5日", "2007-09-03", "2007-09-05"),
        ("2010年以前", "None", "2009-12-31"),
        ("2010年以来", "2010-01-01", "None"),
    ],
)
def test_a_question_names_a_period(words, first, last):
    period, rest = take_period(f"{words}发生", TODAY)
    assert (str(period.first), str(period.last), rest) == (first, last, " 发生")


def test_a_month_without_a_year_is_that_of_every_year_and_a_road_number_is_no_year():
    assert take_period("3月份", TODAY)[0] == Period(each_year="-03-")
    assert take_period("101国道", TODAY) == (None, "101国道")


@pytest.mark.parametrize("words", ["2024年13月", "2月30日", "2008年到2006年", "2006年和2008年", "0001年以前"])
def test_an_impossible_or_double_period_is_refused(words):
    with pytest.raises(PeriodError):
        take_period(words, TODAY)


PIECES = [
    "0",
    "12",
    "2024",
    "9999",
    "0000",
    *"年月日号到-十两半时或和、的 (",
    "最近",
    "去年",
    "以前",
    "客车",
    "广西",
    "谁",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_words_are_read_or_refused(text):
    assert hour_of(text) in (None, *range(24))
    assert (day := day_of(text, TODAY)) is None or "2024" in text or day <= date(2025, 1, 3)
    try:
        query = read_question(text, TODAY, lambda words: "")
    except (PeriodError, BeyondError):
        return
    assert all(word for condition in query.conditions for word in condition.words)
