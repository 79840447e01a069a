"""How the live model does on the office's labelled questions, when it cannot simply look them up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from time import monotonic
from uuid import UUID

from django.utils import timezone

from chatbot.answering.engine import Engine
from chatbot.guides import live
from chatbot.guides.models import Live
from chatbot.training.models import LabelledQuestion
from kg.guide import Row

NEWEST_LABELS = 2000
# The process that does this also answers citizens, so it works in short spells.
SPELL_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Trial:
    text: str
    # Places in the directory. None means that no row answers.
    expected: int | None
    found: int | None
    intent: str
    intent_missed: bool
    # Labelled after the last training, so that neither the starter nor the neural model has learnt it.
    held_out: bool


@dataclass(frozen=True)
class Survey:
    engine: Engine
    trials: list[Trial]
    waiting: int


@dataclass(frozen=True)
class Confusion:
    expected: Row | None
    found: Row | None
    count: int
    held_out: int
    example: str


@lru_cache(maxsize=1)
def _tried(stamp: UUID | None, release: int | None, model: str) -> dict[int, Trial | None]:
    """By label id, for as long as the pointer stays."""
    return {}


def survey(spells: int = 1) -> Survey:
    """Tries more of the questions at each call, until none is waiting."""
    engine = live.engine()
    if engine.knowledge is None:
        return Survey(engine, [], 0)
    stamp, last_learnt = Live.objects.values_list("stamp", "last_label").get()
    tried = _tried(stamp, engine.release, engine.model)
    matcher = engine.knowledge.matcher.with_labels([], engine.knowledge.reader.starter)
    bare = replace(engine, knowledge=replace(engine.knowledge, matcher=matcher))
    labels = list(LabelledQuestion.objects.filter(generated=False).order_by("-pk")[:NEWEST_LABELS])
    until = monotonic() + spells * SPELL_SECONDS
    for label in labels:
        if label.pk not in tried:
            tried[label.pk] = _try(bare, label, held_out=label.pk > last_learnt)
            if monotonic() > until:
                break
    trials = [trial for label in labels if (trial := tried.get(label.pk))]
    return Survey(engine, trials, sum(label.pk not in tried for label in labels))


def _try(engine: Engine, label: LabelledQuestion, *, held_out: bool) -> Trial | None:
    place = engine.directory.place
    right = [place[row_id] for row_id in label.row_ids if row_id in place]
    if label.row_ids and not right:
        return None
    outcome = engine.answer(label.text, today=timezone.localdate())
    reply = outcome.reply
    # Buttons for a question that no row answers cost a tap, and mislead nobody.
    counts = reply.status == "answer" or (reply.status == "ask" and right)
    found = place[outcome.scores[0][0]] if counts and outcome.scores else None
    expected = found if found in right else next(iter(right), None)
    intent = next(iter(label.intents), "")
    missed = bool(intent) and reply.intent not in label.intents
    return Trial(label.text, expected, found, intent, missed, held_out)


def most_confused(engine: Engine, trials: Sequence[Trial]) -> list[Confusion]:
    def row(place: int | None) -> Row | None:
        return None if place is None else engine.directory.groups[place][0]

    pairs = defaultdict(list)
    for trial in trials:
        if trial.found != trial.expected:
            pairs[trial.expected, trial.found].append(trial)
    confusions = [
        Confusion(
            row(expected),
            row(found),
            len(missed),
            sum(trial.held_out for trial in missed),
            min((trial.text for trial in missed), key=len),
        )
        for (expected, found), missed in pairs.items()
    ]
    return sorted(confusions, key=lambda confusion: -confusion.count)
