"""Exact spans only. A role is right only with the right trigger, found by the model itself."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from nlp.events.event import Event, Sentence
from nlp.events.extractor import Extractor
from nlp.tagging.scoring import set_scores

_JUDGED: dict[str, Callable[[Sequence[Event]], Iterable[Hashable]]] = {
    "trigger": lambda events: [event.trigger[:2] for event in events],
    "trigger_and_type": lambda events: [event.trigger for event in events],
    "role": lambda events: [(event.trigger[:2], span) for event in events for span in event.arguments],
}


def score_events(extractor: Extractor, sentences: Sequence[Sentence]) -> dict[str, dict[str, float]]:
    pairs = [(extractor.read_sentence(text).events, events) for text, events in sentences]
    return {
        name: set_scores((things(found), things(true)) for found, true in pairs)
        for name, things in _JUDGED.items()
    }
