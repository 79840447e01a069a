"""Replays the office's history, so that the network learns from letters routed by earlier ones alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlp.routing.evidence import Departments, Evidence, gather
from nlp.routing.memory import Memory
from nlp.routing.reading import COUNTED_CHARACTERS, Read
from nlp.routing.requests import Example
from nlp.routing.space import Space
from nlp.routing.subgraphs import EventGraph
from nlp.routing.table import Past
from nlp.routing.words import count_grams
from nlp.text.cleaning import normalise

# Each board's letters are cut at these shares, by date. The last stretch is held out.
CUTS = (0.3, 0.44, 0.58, 0.72, 0.85, 1.0)


class Stretch(NamedTuple):
    evidence: Evidence
    truth: np.ndarray


def join(stretches: Sequence[Stretch]) -> Stretch:
    evidence, truths = zip(*stretches, strict=True)
    joined = {name: np.concatenate([each[name] for each in evidence]) for name in evidence[0]}
    return Stretch(joined, np.concatenate(truths))


class History:
    def __init__(
        self,
        examples: Sequence[Example],
        letters: Sequence[Read],
        unassigned: Sequence[str],
        names: Mapping[int, str],
        duties: Mapping[int, str],
    ) -> None:
        """`letters` are the `examples` as read. `unassigned` are the letters without a department."""
        self.letters = letters
        self.space = Space.fit(letters, unassigned)
        ids, departments = np.unique([example.department for example in examples], return_inverse=True)
        self.departments = Departments.of(ids.tolist(), names, duties)
        days = np.array([example.date.toordinal() for example in examples])
        replies = (normalise(example.reply[:COUNTED_CHARACTERS]) for example in examples)
        self.past = Past(
            **vars(self.space.table(letters)),
            keys=np.array([example.key for example in examples]),
            years=((days - days.max()) / 365).astype(np.float32),
            departments=departments,
            replied=count_grams(
                f"{read.text}\n{reply}" for read, reply in zip(letters, replies, strict=True)
            ),
        )
        self._shares = self._shares_by_date()

    def memory(self, before: float = 1.0) -> Memory:
        earlier = self.past.rows(np.flatnonzero(self._shares < before))
        return Memory(earlier, len(self.departments.ids), self.space.elsewhere)

    def evidence(self, memory: Memory, letters: Sequence[Read], kept_edges: float = 1.0) -> Evidence:
        table = self.space.table(letters)
        graph = EventGraph(memory.past, len(self.departments.ids), self.space.entities.kinds, kept_edges)
        return gather([read.text for read in letters], table, memory.recall(table), graph, self.departments)

    def replay(self) -> Iterator[tuple[Memory, list[Read], np.ndarray]]:
        """For each stretch: the memory of what came before, its letters and their departments."""
        for start, end in pairwise(CUTS):
            places = np.flatnonzero((start <= self._shares) & (self._shares < end)).tolist()
            yield self.memory(start), [self.letters[place] for place in places], self.past.departments[places]

    def duty_meanings(self, meaning_of: Callable[[str], np.ndarray]) -> np.ndarray:
        return self.space.project([meaning_of(text) for text in self.departments.duty_texts])

    def _shares_by_date(self) -> np.ndarray:
        """How far into its board each letter comes. Boards too small to cut count as one."""
        _, boards, sizes = np.unique(self.past.boards, return_inverse=True, return_counts=True)
        boards[sizes[boards] < 20] = -1
        shares = np.zeros(len(boards))
        for board in set(boards):
            places = np.flatnonzero(boards == board)
            shares[places[self.past.years[places].argsort(kind="stable")]] = np.arange(len(places)) / len(
                places
            )
        return shares
