"""Days and hours, as reports write them."""

import re
from datetime import date, timedelta

from kg.incidents.vocabulary import plain

_DIGITS = {char: digit for digit, char in enumerate("〇一二三四五六七八九")} | {"零": 0, "两": 2}
_NUMERAL = re.compile(r"(?<![哪那这同])[〇零一二两三四五六七八九十]{1,4}(?=年|个?月|[日号天周时点])")
_FULL = re.compile(r"(?<!\d)((?:19|20)\d\d) ?[年./-] ?(\d\d?) ?[月./-] ?(\d\d?)")
_DAY = re.compile(r"(?:(去年)|(上个?月))?(?:(\d\d?)月)?(?<!\d)(\d\d?)[日号]")
_DAYS_AGO = {"今[天日晨早晚]": 0, "昨": 1, "前[天晚]|(?<![\\d目此日])前日": 2}
_CLOCK = re.compile(r"(?<!\d)([012]?\d)[时点:]")
# With the hour that stands for each where no clock time is given.
_PARTS = {"凌晨": 2, "[早晨]": 7, "上午": 10, "中午": 12, "下午|午后": 15, "傍晚": 18, "[晚夜]": 21}
LONGEST_LOOK_BACK = 366


def with_digits(text: str) -> str:
    def number(found: re.Match[str]) -> str:
        tens, ten, units = found[0].partition("十")
        if not ten:
            return "".join(str(_DIGITS[char]) for char in tens)
        return str(10 * _DIGITS.get(tens, 1) + _DIGITS.get(units, 0))

    return _NUMERAL.sub(number, text)


def full_date(text: str) -> date | None:
    """The first date that has its year."""
    found = _FULL.search(with_digits(" ".join(map(plain, text.split()))))
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def day_of(phrase: str, published: date | None) -> date | None:
    """A day without its year or month is the latest such day up to the report's own date."""
    text = re.sub("[()]", "", with_digits(plain(phrase)))
    if _FULL.search(text) or published is None:
        return full_date(text)
    if found := _DAY.search(text):
        last_year, last_month, month, day = found.groups()
        # A report from abroad, or from around midnight, may be dated a day before its event.
        latest = published + timedelta(bool(month))
        if last_year or last_month:
            latest = published.replace(month=1 if last_year else published.month, day=1) - timedelta(1)
        days = (latest - timedelta(back) for back in range(LONGEST_LOOK_BACK))
        return next(
            (each for each in days if (each.month, each.day) == (int(month or each.month), int(day))), None
        )
    return next(
        (published - timedelta(ago) for words, ago in _DAYS_AGO.items() if re.search(words, text)), None
    )


def hour_of(phrase: str) -> int | None:
    text = with_digits(plain(phrase))
    part = next((hour for words, hour in _PARTS.items() if re.search(words, text)), None)
    if not (clock := _CLOCK.search(text)) or (hour := int(clock[1])) > 24:
        return part
    # 下午1点 is 13 o'clock, but 夜里1点 is not.
    if part is not None and hour <= 12:
        return min((hour % 12, hour % 12 + 12), key=lambda each: min((each - part) % 24, (part - each) % 24))
    return hour % 24
