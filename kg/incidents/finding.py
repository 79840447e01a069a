"""Answers a query from the incident graph, with the reports' own sentences."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from kg.exploring.explorer import IN_GRAPH, Explorer, UnknownNodeError
from kg.graph import Node
from kg.incidents.periods import Period
from kg.incidents.questions import ANYWHERE, Condition, Query
from kg.incidents.vocabulary import any_of, plain

_INCIDENTS = f"MATCH (i:Incident) WHERE {IN_GRAPH.format('i')} RETURN i.report, i.title, i.day, i.published"
_HOLDING = f"WHERE {IN_GRAPH.format('x')} AND x.plain CONTAINS word"
_MENTIONS = f"UNWIND $words AS word MATCH (x:Sentence) {_HOLDING} RETURN x.report, x.place, word"
_KINDS = f"UNWIND $words AS word MATCH (i:Incident)-[:OF_KIND]->(x:Kind) {_HOLDING} RETURN i.report"
_STATED = {
    label: f"UNWIND $words AS word MATCH (s:Sentence)-[:STATES]->(x:`{label}`) {_HOLDING} "
    "RETURN s.report, s.place, x.name"
    for label in ("Place", "Subject", "Cause", "Outcome", "Department", "Measure")
}
_TIMES = (
    f"MATCH (s:Sentence)-[:STATES]->(x:`Time`) WHERE {IN_GRAPH.format('x')} "
    "AND x.day >= $first AND x.day <= $last AND x.day CONTAINS $each_year "
    "RETURN s.report, s.place, x.name, x.hour"
)
_FACTS = {
    label: f"MATCH (s:Sentence)-[:STATES]->(x:`{label}`) WHERE {IN_GRAPH.format('s')} "
    "AND s.report IN $reports RETURN s.report, s.place, x.name"
    for label in ("Time", *_STATED)
}
# A title speaks of the accident itself, so what it says of these counts as stated.
_IN_TITLES = ("Place", "Subject", "Cause", ANYWHERE)

# By a sentence's place in its report: the words to mark in it.
Quotes = dict[int, set[str]]


@dataclass
class Hit:
    report: str
    title: str
    day: str
    published: str
    # The conditions that no fact in the graph meets. Its wording or its date of publication may.
    unsure: list[Condition | Period] = field(default_factory=list)
    quotes: Quotes = field(default_factory=lambda: defaultdict(set))

    def quote(self, place: str, words: str) -> None:
        self.quotes[int(place)].add(words)


def type_of(explorer: Explorer, words: str) -> str:
    """The type of node that holds the words, or "" if no report has them."""
    found = (
        label for label in ("Place", "Subject", "Department") if explorer.query(_STATED[label], words=[words])
    )
    mentioned = explorer.query(_MENTIONS, words=[words]) or any(
        words in plain(title) for _, title, _, _ in explorer.query(_INCIDENTS)
    )
    return next(found, ANYWHERE) if mentioned else ""


def find(explorer: Explorer, query: Query) -> list[Hit]:
    """The incidents that meet every condition: the sure ones first, and the latest first."""
    hits = {record[0]: Hit(*record) for record in explorer.query(_INCIDENTS)}
    for period in query.periods:
        hits = _within(explorer, hits, period)
    # Without a place or a word of the vocabulary to hold on to, loose words are the whole question.
    anchored = any(not each.loose and each.label != "Kind" for each in query.conditions)
    for condition in sorted(query.conditions, key=lambda each: each.loose):
        if (meeting := _meeting(explorer, hits, condition)) or not (anchored and condition.loose):
            hits = meeting
        else:
            for hit in hits.values():
                hit.unsure.append(condition)
    return sorted(
        hits.values(), key=lambda hit: (not hit.unsure, hit.day or hit.published, hit.title), reverse=True
    )


def facts_in(explorer: Explorer, reports: Collection[str], label: str) -> dict[str, Quotes]:
    """By report: the sentences that state facts of one type."""
    found: dict[str, Quotes] = defaultdict(lambda: defaultdict(set))
    for report, place, name in explorer.query(_FACTS[label], reports=list(reports)) if reports else ():
        found[report][int(place)].add(name)
    return found


def _within(explorer: Explorer, hits: dict[str, Hit], period: Period) -> dict[str, Hit]:
    first, last, kept = str(period.first or date.min), str(period.last or date.max), {}
    for report, place, name, hour in explorer.query(
        _TIMES, first=first, last=last, each_year=period.each_year or "-"
    ):
        if report in hits and (not period.hours or hour in map(str, period.hours)):
            kept[report] = hits[report]
            kept[report].quote(place, name)
    for hit in hits.values() if not period.hours else ():
        if not hit.day and first <= hit.published <= last and period.each_year in hit.published:
            kept[hit.report] = hit
            hit.unsure.append(period)
    return kept


def _meeting(explorer: Explorer, hits: dict[str, Hit], condition: Condition) -> dict[str, Hit]:
    label, words = condition.label, list(condition.words)
    if label == "Kind":
        return {report: hits[report] for (report,) in explorer.query(_KINDS, words=words) if report in hits}
    mentions = explorer.query(_MENTIONS, words=words)
    stated = mentions if label == ANYWHERE else explorer.query(_STATED[label], words=words)
    if label == "Place":
        # 合肥市交警支队 deals with accidents in 合肥.
        stated = [*stated, *explorer.query(_STATED["Department"], words=words)]
        stated = [each for each in stated if _holds(each[2], condition)]
    sure = {report for report, _, _ in stated}
    kept = {
        report: hit for report, hit in hits.items() if label in _IN_TITLES and _holds(hit.title, condition)
    }
    titled = set(kept)
    for report, place, name in [*stated, *(each for each in mentions if each[0] not in sure)]:
        if report in hits:
            kept[report] = hits[report]
            kept[report].quote(place, name)
    for report in kept.keys() - sure - titled:
        kept[report].unsure.append(condition)
    return kept


def _holds(text: str, condition: Condition) -> bool:
    """南京路 is not in 南京."""
    guard = "(?![东西南北中]?(?:路(?!段)|街(?!道)|大道))" if condition.label == "Place" else ""
    return bool(re.search(f"(?:{any_of(condition.words).pattern}){guard}", plain(text)))


def report_behind(explorer: Explorer, node: Node) -> str:
    """The id of the report of an incident, or of a sentence."""
    label, key = node
    if label in ("Incident", "Sentence") and (
        found := explorer.store.query(f"MATCH (n:{label} {{key: $key}}) RETURN n.report", key=key)
    ):
        return found[0][0]
    raise UnknownNodeError(explorer.id_of(node))
