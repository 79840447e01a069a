"""From the reports that were found to quotations. Nothing here writes a word of an answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from chatbot.explorer.browsing import titled
from chatbot.incidents.models import Report
from kg.exploring.explorer import Explorer
from kg.incidents.finding import Hit, Quotes, facts_in
from kg.incidents.periods import Period
from kg.incidents.questions import ANYWHERE, Condition, Query
from kg.incidents.schema import GRAPH
from kg.incidents.vocabulary import any_of
from kg.ontology import load_ontology

MAX_QUOTES = 4

# A sentence in pieces, each with whether it is marked.
Marked = list[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class Answer:
    report: Report
    day: str
    unsure: list[str]
    # What was asked for, if anything, with its sentences and how many more there are.
    parts: list[tuple[str, list[Marked], int]]


def type_title(label: str) -> str:
    return gettext("In the text") if label == ANYWHERE else titled(load_ontology(GRAPH).nodes[label].titles)


def describe(part: Condition | Period) -> str:
    if isinstance(part, Condition):
        return f"{type_title(part.label)}：{part.said}"
    days = str(part.first) if part.first == part.last else f"{part.first or '…'} ~ {part.last or '…'}"
    every_year = part.each_year and f"****{part.each_year}{'**' * part.each_year.endswith('-')}"
    words = [days if part.first or part.last else every_year, part.part_of_day]
    return f"{type_title('Time')}：{' '.join(filter(None, words))}"


def answers_for(graph: Explorer, query: Query, hits: Sequence[Hit]) -> list[Answer]:
    """For one page of hits."""
    reports = Report.objects.defer("events").in_bulk([int(hit.report) for hit in hits])
    ids = [hit.report for hit in hits]
    # The source is shown with every answer.
    facts = {label: facts_in(graph, ids, label) for label in query.asked if label != "Source"}
    answers = []
    for hit in hits:
        if report := reports.get(int(hit.report)):
            parts = [_part(type_title(label), report, found[hit.report]) for label, found in facts.items()]
            if hit.unsure or not any(sentences for _title, sentences, _more in parts):
                parts.append(_part("", report, hit.quotes or {_lead(report): set()}))
            answers.append(Answer(report, hit.day, list(map(describe, hit.unsure)), parts))
    return answers


def _lead(report: Report) -> int:
    """The first sentence that is more than 本报讯."""
    return next((place for place, text in enumerate(report.sentences) if len(text) > 15), 0)


def _part(title: str, report: Report, quotes: Quotes) -> tuple[str, list[Marked], int]:
    places = sorted(quotes)[:MAX_QUOTES]
    sentences = [marked(report.sentences[place], quotes[place]) for place in places]
    return title, sentences, len(quotes) - len(places)


def marked(sentence: str, words: Collection[str]) -> Marked:
    pieces, end = [], 0
    for found in any_of(words).finditer(sentence) if words else ():
        pieces += [(sentence[end : found.start()], False), (found[0], True)]
        end = found.end()
    return [*pieces, (sentence[end:], False)]
