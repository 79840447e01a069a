"""From a report's events to the ontology's facts. Every fact's name is the report's own words."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from kg.incidents.dates import day_of
from kg.incidents.report import Event, Mark, Report
from kg.incidents.vocabulary import HAPPENING, MEANINGS, WORDS, plain

# The time and place of these are those of the telling, not of the accident.
TELLING = ("statement", "thoughtevent")
PLACE_SENTENCES = 2
LONGEST_OUTCOME = 16

_UNTRUE = re.compile(
    r"(?:未|没有|无(?!效|证|照)|排除|不存在|并非|不是|是否|切勿|严禁|避免|防止)[^，,。；;：:]{0,8}$"
)
_SUPPOSED = re.compile("(?:^|[，,；;])(?:若|如果|一旦)")
# A month or a year with no day, or a span of years: the report has turned to other accidents.
_LOOKING_BACK = re.compile(r"(?:近.{1,3}年来?|[去前往]年|\d{4}年|\d月份?|年初?以来)$")
_AS_OF = re.compile("截[至止]|目前|发稿")
_VAGUE_PLACE = re.compile(
    r"^.{0,5}(?:现场|地点|此处|当场|当地|该处|途中|车[上内下外]?|路[面上边旁中]|地上|室内?|车道上?)处?$|医院|^事[发故]"
)
_NOBODY = re.compile(
    r"^(?:[他她我它]们?|其中?|其余|自己|对方|[\d一二两三四五六七八九十多余数名位个人]+)$|记者|[报网社]$"
)
_COUNTED = re.compile(r"^(?:[另这该那]?[一1]|[另这该那])[辆名位个台部]的?(?=..)")
_BECAUSE = re.compile(
    r"(?:(?<!原)因为?|由于)(?![^，,。]*(?:伤|抢救|事故))([^，,。；;]{2,30}?)[，,]?(?:而|从而)?(?:导致|引发|引起|所致|酿成)"
    r"|原因(?:可能|初步[判认确][定断])?[是为系]([^，,。；;]{2,30})"
)


class Fact(NamedTuple):
    label: str
    name: str
    sentence: int


def facts_of(report: Report) -> list[Fact]:
    background = _background(report)
    events = sorted(event for event in report.events if event.sentence not in background)
    happenings = [event for event in events if event.trigger.kind not in TELLING]
    facts = [*_times(report, happenings), *_places(report, happenings), *_causes(report)]
    for event in events:
        facts += _parties(report, event)
    for event in happenings:
        facts += _deeds(report, event)
    return [fact for fact in dict.fromkeys(facts) if fact.sentence not in background]


def day_in(report: Report, facts: list[Fact]) -> date | None:
    days = (day_of(fact.name, report.published) for fact in facts if fact.label == "Time")
    return next(days, None)


def kind_of(report: Report) -> str:
    found = WORDS["Kind"].search(report.category or report.title + "".join(report.sentences))
    return report.category or (MEANINGS[found[0]][1][0] if found else "")


def _words(report: Report, event: Event, mark: Mark) -> str:
    return report.sentences[event.sentence][mark.start : mark.end].strip()


def _arguments(report: Report, event: Event, *roles: str) -> list[str]:
    return [
        words for mark in event.arguments if mark.kind in roles and (words := _words(report, event, mark))
    ]


def _background(report: Report) -> set[int]:
    """The sentences that look back on other accidents."""
    times = [
        (event.sentence, words) for event in report.events for words in _arguments(report, event, "Time")
    ]
    openings = [(place, re.split("[，,]", text)[0]) for place, text in enumerate(report.sentences)]
    return {place for place, words in times + openings if place and _LOOKING_BACK.search(plain(words))}


def _of_the_accident(report: Report, events: list[Event]) -> list[Event]:
    """Those in a sentence that tells of the accident, and those up to just after the first such."""
    telling = [place for place, text in enumerate(report.sentences) if HAPPENING.search(text)]
    first, places = min(telling, default=0), set(telling)
    return [event for event in events if event.sentence <= first + 1 or event.sentence in places]


def _times(report: Report, events: list[Event]) -> Iterator[Fact]:
    """The first that names a day. Reports go on to rescues, and to accidents of other years."""
    for event in _of_the_accident(report, events):
        for mark in event.arguments:
            words, lead = _words(report, event, mark), mark._replace(start=max(0, mark.start - 3))
            is_moment = mark.kind == "Time" and not _AS_OF.search(_words(report, event, lead))
            if is_moment and day_of(words, report.published):
                yield Fact("Time", words, event.sentence)
                return


def _places(report: Report, events: list[Event]) -> list[Fact]:
    found = [
        Fact("Place", words, event.sentence)
        for event in _of_the_accident(report, events)
        for words in _arguments(report, event, "Location")
        if len(words) > 1 and not _VAGUE_PLACE.search(words) and not _is_on_route(report, event, words)
    ]
    first = sorted({fact.sentence for fact in found})[:PLACE_SENTENCES]
    return [fact for fact in found if fact.sentence in first]


def _is_on_route(report: Report, event: Event, words: str) -> bool:
    """Where a vehicle came from or was bound for."""
    return bool(re.search(f"[从由往]{re.escape(words)}", report.sentences[event.sentence]))


def _causes(report: Report) -> Iterator[Fact]:
    """Read from the text: a cause is often a noun or a clause, and no event."""
    for place, text in enumerate(report.sentences):
        for found in (*WORDS["Cause"].finditer(text), *_BECAUSE.finditer(text)):
            if not _is_denied(text, found.start()):
                yield Fact("Cause", found[found.lastindex or 0], place)


def _parties(report: Report, event: Event) -> Iterator[Fact]:
    for mark in event.arguments:
        words = _words(report, event, mark)
        if mark.kind == "Location":
            label = "Department" if "医院" in words else ""
        elif mark.kind == "Participant" and WORDS["Department"].search(words):
            label = "Department"
        elif mark.kind == "Participant":
            is_teller = event.trigger.kind in TELLING and not WORDS["Subject"].search(words)
            label = "" if is_teller or _NOBODY.search(plain(words)) else "Subject"
        else:
            label = "Subject" if mark.kind == "Object" and _is_vehicle(words) else ""
        if label and len(words) > 1:
            yield Fact(label, _COUNTED.sub("", words) if label == "Subject" else words, event.sentence)


def _is_vehicle(words: str) -> bool:
    named = words.endswith("车") or WORDS["Subject"].search(plain(words))
    return bool(named) and not WORDS["Department"].search(words)


def _deeds(report: Report, event: Event) -> Iterator[Fact]:
    text, trigger = report.sentences[event.sentence], event.trigger
    words = _words(report, event, trigger)
    if _is_denied(text, trigger.start):
        return
    # In 启动应急预案, the object is the measure.
    if measure := next(filter(WORDS["Measure"].search, [words, *_arguments(report, event, "Object")]), ""):
        yield Fact("Measure", measure, event.sentence)
    elif WORDS["Outcome"].search(words):
        # With whom it befell, where they stand close: 6人当场死亡.
        near = [
            mark.start
            for mark in event.arguments
            if mark.kind == "Participant" and 0 < trigger.end - mark.start <= LONGEST_OUTCOME
        ]
        yield Fact("Outcome", text[min([*near, trigger.start]) : trigger.end], event.sentence)


def _is_denied(text: str, place: int) -> bool:
    """司机未饮酒 states no cause, 无人员伤亡 no casualty, and what follows 若 has not happened."""
    before = text[max(0, place - 80) : place].rpartition("。")[2]
    return bool(_UNTRUE.search(before[-12:]) or _SUPPOSED.search(before))
