"""How much an office holds, and the texts that it is filled with."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import count
from typing import TypeVar

from kg.guide import Row
from nlp.letters import Letter

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Size:
    rows: int = 2262
    prose_rows: int = 20
    turns: int = 100_000
    labels: int = 1000
    tickets: int = 2000
    letters: int = 8500
    releases: int = 30
    drafts: int = 2
    audit_entries: int = 2000
    departments: int = 23
    accounts: int = 10
    merges: int = 100
    incidents: int = 100
    runs: int = 10
    candidates: int = 1000

    def times(self, factor: float) -> "Size":
        return Size(*(max(2, round(factor * number)) for number in astuple(self)))


@dataclass(frozen=True)
class Texts:
    rows: Sequence[Row]
    questions: Sequence[str]
    letters: Sequence[Letter]
    # Incident reports, as JSON Lines.
    reports: bytes


def cycled(things: Sequence[Thing], wanted: int) -> Iterator[tuple[int, Thing]]:
    """Each with the number of times that it came before."""
    return ((place // len(things), things[place % len(things)]) for place in range(wanted))


# Keeps names apart, also when one office is filled twice.
serial = count(1).__next__
