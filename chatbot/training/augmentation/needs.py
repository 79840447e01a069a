"""Which rows and intents would gain most from more questions: those with few examples or many errors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Count

from chatbot.answering.engine import Engine
from chatbot.training.admin.confusion import Trial
from chatbot.training.models import LabelledQuestion
from kg.guide import Row
from nlp.catalogue.services import INTENTS, TOPICS
from nlp.catalogue.written import written_questions

SUGGESTED_ROWS = 10
FEW_EXAMPLES = 15
# Errors are many when they are at least this number, and this share of the questions tried.
MANY_ERRORS = 2
ERROR_SHARE = 0.2


# Not frozen: there is one for every row, and frozen ones are slow to make.
@dataclass(slots=True)
class Need:
    examples: int
    errors: int
    few_examples: bool
    many_errors: bool

    @property
    def suggested(self) -> bool:
        return self.few_examples or self.many_errors


@dataclass(slots=True)
class RowNeed(Need):
    place: int
    row: Row


def _many(errors: int, tried: int) -> bool:
    return errors >= max(MANY_ERRORS, ERROR_SHARE * tried)


def row_needs(engine: Engine, trials: Sequence[Trial] = ()) -> list[RowNeed]:
    """Every entry, the neediest first. Its examples are its labels and the catalogue's questions."""
    if engine.knowledge is None:
        return []
    directory = engine.directory
    written = Counter(question.topics[0] for question in written_questions())
    shares = np.array([written[topic] for topic in TOPICS]) / written.total()
    no_wording = np.zeros(len(directory.entries))
    inherited = written.total() * engine.knowledge.matcher.coverage.spread(shares, no_wording)
    labelled = Counter(
        place
        for row_ids in LabelledQuestion.objects.values_list("row_ids", flat=True)
        for place in {directory.place.get(row_id) for row_id in row_ids}
    )
    tried = Counter(trial.expected for trial in trials)
    errors = Counter(trial.expected for trial in trials if trial.found != trial.expected)
    needs = []
    for place, (group, from_catalogue) in enumerate(zip(directory.groups, inherited.tolist(), strict=True)):
        examples, missed = labelled.get(place, 0) + round(from_catalogue), errors.get(place, 0)
        many = bool(missed) and _many(missed, tried[place])
        needs.append(RowNeed(examples, missed, examples < FEW_EXAMPLES, many, place, group[0]))
    return sorted(needs, key=lambda need: (-need.errors * need.many_errors, need.examples))


def intent_needs(trials: Sequence[Trial]) -> dict[str, Need]:
    """An intent has few examples when the office has labelled under half as many as of the average one."""
    labelled: Counter[str] = Counter()
    for intents, count in LabelledQuestion.objects.values_list("intents").annotate(Count("pk")):
        if intents:
            labelled[intents[0]] += count
    tried = Counter(trial.intent for trial in trials)
    errors = Counter(trial.intent for trial in trials if trial.intent_missed)
    few = labelled.total() / len(INTENTS) / 2
    return {
        intent: Need(
            labelled[intent], errors[intent], labelled[intent] < few, _many(errors[intent], tried[intent])
        )
        for intent in INTENTS
    }
