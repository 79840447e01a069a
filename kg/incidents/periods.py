"""The stretch of time that a question is about."""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta

from kg.incidents.dates import with_digits

HOURS = {
    "凌晨": range(6),
    "早上|早晨|清晨": range(5, 10),
    "上午": range(6, 12),
    "中午": range(11, 14),
    "下午": range(12, 19),
    "傍晚": range(17, 20),
    "白天": range(6, 18),
    "晚上|晚间": range(18, 24),
    "夜间|夜里|夜晚|深夜|半夜": [*range(19, 24), *range(6)],
}
_YEARS_AGO = {"今年": 0, "本年": 0, "去年": 1, "前年": 2}
_DAYS_AGO = {"今天": 0, "昨天": 1, "前天": 2}
_UNITS = {"天": 1, "日": 1, "周": 7, "星期": 7, "月": 31, "年": 366}
_ISO = re.compile(r"(?<!\d)(\d{4})[./-](\d\d?)(?:[./-](\d\d?))?(?!\d)")
_BARE_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?=[到至~-]\d{4}年)")
_RECENT = re.compile(r"(?:最近|过去|近)(\d{1,3}|半)个?(天|日|周|星期|月|年)(?:以?[来内])?")
_POINT = (
    r"(?:(?<!\d)(?:\d{4}|\d\d)年的?(?:[上下]半年|\d\d?月份?(?:\d\d?[日号])?)?"
    r"|(?<!\d)\d\d?月份?(?:\d\d?[日号])?)"
)
_STRETCH = re.compile(
    rf"[从自]?({_POINT})(?:[到至~-]({_POINT}|\d\d?[日号])(?:之间|期间)?|([以之]?前|[以之]?后|以来|至今))?"
)
_PARTS = re.compile(r"(?:(\d+)年的?)?(?:([上下])半年|(\d+)月份?)?(?:(\d+)[日号])?")


class PeriodError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Period:
    first: date | None = None
    last: date | None = None
    # A month or a day of any year, as it stands inside an ISO date: "-03-" or "-03-13".
    each_year: str = ""
    part_of_day: str = ""
    hours: tuple[int, ...] = ()


def take_period(text: str, today: date) -> tuple[Period | None, str]:
    """The period, and the text with a space in its place."""
    text, period = _absolute(with_digits(text), today), Period()
    if found := _RECENT.search(text):
        days = _UNITS[found[2]] // 2 if found[1] == "半" else _UNITS[found[2]] * int(found[1])
        period = Period(today - timedelta(days), today)
    elif found := _STRETCH.search(text):
        try:
            period = _stretch(found[1], found[2], found[3], today)
        except (ValueError, OverflowError) as error:
            raise PeriodError(found[0]) from error
    if found:
        text = text.replace(found[0], " ", 1)
    if another := _STRETCH.search(text):
        raise PeriodError(another[0])
    for words, hours in HOURS.items():
        if found := re.search(words, text):
            part, both = f"{period.part_of_day} {found[0]}".strip(), (*period.hours, *hours)
            period, text = replace(period, part_of_day=part, hours=both), text.replace(found[0], " ")
    return (period if period != Period() else None), text


def _absolute(text: str, today: date) -> str:
    text = _BARE_YEAR.sub(r"\1年", text.replace("昨晚", "昨天晚上"))
    text = _ISO.sub(lambda found: f"{found[1]}年{found[2]}月" + (f"{found[3]}日" if found[3] else ""), text)
    for words, ago in _YEARS_AGO.items():
        text = text.replace(words, f"{today.year - ago}年")
    for words, ago in _DAYS_AGO.items():
        text = text.replace(words, _written(today - timedelta(ago)))
    for words, day in (("本月|这个?月", today), ("上个?月", today.replace(day=1) - timedelta(1))):
        text = re.sub(words, f"{day.year}年{day.month}月", text)
    for words, ago in (("本周|这周|这个?星期", 0), ("上周|上个?星期", 7)):
        monday = today - timedelta(today.weekday() + ago)
        text = re.sub(words, f"{_written(monday)}到{_written(monday + timedelta(6))}", text)
    return text


def _written(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def _stretch(start: str, end: str | None, side: str | None, today: date) -> Period:
    if "年" not in start and not (end or side):
        # A leap year, in which every day exists.
        first, last = _ends(start, date(2000, 1, 1), today)
        return Period(each_year=f"{first:-%m-%d}" if first == last else f"{first:-%m-}")
    first, last = _ends(start, today, today)
    if end:
        if (last := _ends(end, first, today)[1]) < first:
            raise ValueError("it ends before it starts")
    elif side:
        return Period(last=first - timedelta(1)) if side.endswith("前") else Period(first=first)
    return Period(first, last)


def _ends(point: str, near: date, today: date) -> tuple[date, date]:
    """`near` supplies the year and month that are left out."""
    parts = _PARTS.fullmatch(point)
    assert parts
    written, half, month, day = parts.groups()
    year = int(written or near.year)
    if written and len(written) == 2:
        year += 2000 if year <= today.year % 100 else 1900
    if day:
        return (date(year, int(month or near.month), int(day)),) * 2
    first, last = (int(month),) * 2 if month else {"上": (1, 6), "下": (7, 12)}.get(half, (1, 12))
    return date(year, first, 1), date(year, last, monthrange(year, last)[1])
