"""From a question and filters to quotations. Nothing here writes a word of an answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chatbot.explorer.browsing import titled
from chatbot.incidents.models import Report
from kg.exploring.explorer import Explorer
from kg.incidents.finding import Hit, Quotes, facts_in, type_of
from kg.incidents.periods import Period, PeriodError
from kg.incidents.questions import ANYWHERE, BeyondError, Condition, Query, condition_for, read_question
from kg.incidents.schema import GRAPH
from kg.incidents.vocabulary import MEANINGS, any_of, plain
from kg.ontology import load_ontology
from nlp.text.cleaning import normalise

MAX_QUOTES = 4
DAY = forms.DateInput({"type": "date"})

# A sentence in pieces, each with whether it is marked.
Marked = list[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class Answer:
    report: Report
    day: str
    unsure: list[str]
    # What was asked for, if anything, with its sentences and how many more there are.
    parts: list[tuple[str, list[Marked], int]]


class AskForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    first = forms.DateField(label=_("Happened from"), required=False, widget=DAY)
    last = forms.DateField(label=_("Happened until"), required=False, widget=DAY)
    place = forms.CharField(label=_("Place of the incident"), required=False, max_length=50)
    people = forms.CharField(label=_("People or vehicles"), required=False, max_length=50)
    handling = forms.CharField(label=_("Department or measure"), required=False, max_length=50)

    def query(self, graph: Explorer) -> Query | None:
        """None, with the form's errors set, for what cannot be answered."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        try:
            query = read_question(normalise(given["q"]), timezone.localdate(), partial(type_of, graph))
        except BeyondError as error:
            message = gettext("Questions that exclude, compare or rank, here with “%s”, cannot be answered.")
            return self._refuse(message % error)
        except PeriodError as error:
            return self._refuse(gettext("The time “%s” is not clear. Give one date or one range.") % error)
        if given["first"] or given["last"]:
            query.periods.append(Period(given["first"], given["last"]))
        for name, label in (("place", "Place"), ("people", "Subject"), ("handling", "Measure")):
            for word in map(normalise, given[name].split()):
                query.conditions += [condition_for(_type_in_filter(graph, label, word), word)] if word else []
        return query

    def _refuse(self, message: str) -> Query | None:
        self.add_error("q", message)
        return None


def _type_in_filter(graph: Explorer, label: str, word: str) -> str:
    """The filter on handling takes departments too, and so does that on people: 交警 is both."""
    held_by = MEANINGS[word][0] if word in MEANINGS else type_of(graph, plain(word))
    return held_by if held_by == "Department" and label != "Place" else label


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
