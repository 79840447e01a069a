"""An event: the word that triggers it, its type, and its arguments with their roles."""

from collections.abc import Sequence
from typing import NamedTuple

from nlp.tagging.spans import Span


class Event(NamedTuple):
    # The kind of the trigger is the event's type, and the kind of an argument is its role.
    trigger: Span
    arguments: tuple[Span, ...]

    @property
    def type(self) -> str:
        return self.trigger.kind

    def shifted(self, by: int) -> "Event":
        trigger, *arguments = (
            Span(start + by, end + by, kind) for start, end, kind in (self.trigger, *self.arguments)
        )
        return Event(trigger, tuple(arguments))


class Sentence(NamedTuple):
    text: str
    events: Sequence[Event]
