"""The three departments that staff see for a ticket, each with why."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from chatbot.desk.routing import advising, examples
from chatbot.desk.routing.event_graph import event_graph
from chatbot.desk.routing.models import Duty
from chatbot.desk.tickets.models import Ticket
from chatbot.training.sources import LETTER, TICKET, key_of
from kg.event_graph import dealings_with
from nlp.routing.reading import TYPE, Entity
from nlp.routing.router import Router

DEPARTMENTS_SHOWN = 3
SIMILAR_SHOWN = 2
WORDS_SHOWN = 3
# A word speaks for a department that dealt with this share of its events, and with more than one.
TELLING_SHARE = 0.4


@dataclass(frozen=True)
class Precedent:
    department: int | None
    text: str
    date: date
    # None for an imported letter.
    ticket: int | None = None


@dataclass(frozen=True)
class Choice:
    department: int
    name: str
    # None until a model is trained.
    percent: int | None
    duty: str
    duty_is_sample: bool
    precedents: list[Precedent]
    # Words of the ticket's events, with how many such events the department dealt with.
    words: list[tuple[str, int]]


def choices_for(ticket: Ticket, *, with_letters: bool) -> list[Choice]:
    adviser = advising.adviser()
    advice = advising.advise(adviser, ticket)
    shown = advice.suggestions[:DEPARTMENTS_SHOWN]
    precedents = _precedents([key for each in shown for key in each.similar], with_letters)
    samples = set(Duty.objects.filter(sample=True).values_list("department", flat=True))
    words = _telling_words(adviser.router, advice.entities) if adviser.router else {}
    choices = []
    for department, score, duty, keys in shown:
        # The model still knows those that were deleted or reassigned since.
        found = (precedents[key] for key in dict.fromkeys(keys) if key in precedents)
        its = [each for each in found if each.department == department][:SIMILAR_SHOWN]
        percent = min(round(100 * score), 99) if adviser.router else None
        name, its_words = adviser.names[department], words.get(department, [])[:WORDS_SHOWN]
        choices.append(Choice(department, name, percent, duty, department in samples, its, its_words))
    return choices


def _precedents(keys: list[str], with_letters: bool) -> dict[str, Precedent]:
    found = {}
    for ticket in examples.settled_tickets().filter(pk__in=examples.numbers_in(keys, TICKET)):
        precedent = Precedent(
            ticket.department_id, ticket.question, timezone.localdate(ticket.created_at), ticket.pk
        )
        found[key_of(TICKET, ticket.pk)] = precedent
    numbers = examples.numbers_in(keys, LETTER) if with_letters else []
    for letter in examples.settled_letters().filter(pk__in=numbers):
        found[key_of(LETTER, letter.pk)] = Precedent(letter.department_id, letter.question, letter.date)
    return found


def _telling_words(router: Router, entities: list[Entity]) -> dict[int, list[tuple[str, int]]]:
    words: dict[int, dict[str, int]] = defaultdict(dict)
    for entity in entities:
        if entity[0] != TYPE and len(entity[1]) > 1:
            dealings = dealings_with(event_graph(router), entity)
            for department, count in dealings.items():
                if count > 1 and count >= TELLING_SHARE * dealings.total():
                    words[department][entity[1]] = count
    return {department: sorted(its.items(), key=lambda word: -word[1]) for department, its in words.items()}
