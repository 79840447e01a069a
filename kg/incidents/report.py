"""An incident report with its events, whether they were labelled or extracted."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class Mark(NamedTuple):
    start: int
    end: int
    # A trigger's type of event, or an argument's role, as the Chinese Emergency Corpus names them.
    kind: str


class Event(NamedTuple):
    sentence: int
    trigger: Mark
    arguments: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Report:
    id: str
    title: str
    sentences: list[str]
    events: list[Event]
    published: date | None = None
    source: str = ""
    category: str = ""
    methods: tuple[str, ...] = ()
