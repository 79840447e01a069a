"""Replays the office's history, so that the network learns from letters routed by earlier ones alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from nlp.letters import Letter
from nlp.routing.departments import Departments
from nlp.routing.evidence import Evidence, Sources
from nlp.routing.memory import Memory
from nlp.routing.mentions import Mentions
from nlp.routing.reading import COUNTED_CHARACTERS, Read
from nlp.routing.requests import Example
from nlp.routing.space import Space
from nlp.routing.subgraphs import EventGraph
from nlp.routing.table import Past
from nlp.routing.words import count_grams
from nlp.text.cleaning import normalise

# Each board's letters are cut at these shares, by date, into stretches numbered from 0.
CUTS = (0.3, 0.44, 0.58, 0.72, 0.85)
LATEST = len(CUTS)


class Lesson(NamedTuple):
    evidence: Evidence
    truth: np.ndarray


# By the first stretch that the sources had not seen, and the stretch that they routed.
Lessons = dict[tuple[int, int], Lesson]


def lessons_before(stretch: int, lessons: Lessons) -> Lesson:
    evidence, truths = zip(*(each for (_, routed), each in lessons.items() if routed < stretch), strict=True)
    joined = {name: np.concatenate([each[name] for each in evidence]) for name in evidence[0]}
    return Lesson(joined, np.concatenate(truths))


class History:
    def __init__(
        self,
        examples: Sequence[Example],
        letters: Sequence[Read],
        unassigned: Sequence[Letter],
        names: Mapping[int, str],
        duties: Mapping[int, str],
    ) -> None:
        """`letters` are the `examples` as read. `unassigned` are the letters without a department."""
        self.letters = letters
        others = [_plain(letter.question) for letter in unassigned]
        self.space = Space.fit(letters, others)
        ids, departments = np.unique([example.department for example in examples], return_inverse=True)
        self.departments = Departments.of(ids.tolist(), names, duties)
        every: list[Example | Letter] = [*examples, *unassigned]
        texts = [*(read.text for read in letters), *others]
        replied = [f"{text}\n{_plain(each.reply)}" for text, each in zip(texts, every, strict=True)]
        days = np.array([each.date.toordinal() for each in every])
        years, known = ((days - days.max()) / 365).astype(np.float32), len(examples)
        self.past = Past(
            **vars(self.space.table(letters)),
            keys=np.array([example.key for example in examples]),
            years=years[:known],
            departments=departments,
            replied=count_grams(replied[:known]),
        )
        self._replied = vstack([self.past.replied, count_grams(replied[known:])], "csr")
        self._named = self.departments.named_in(replied)
        boards = np.array([*self.past.boards, *(letter.board for letter in unassigned)])
        parts = slice(known), slice(known, None)
        self._stretches = np.concatenate([_stretches(boards[part], years[part]) for part in parts])

    def sources(self, before: int = LATEST + 1) -> Sources:
        """Of the stretches before that one."""
        earlier = np.flatnonzero(self._stretches < before)
        past = self.past.rows(earlier[earlier < len(self.past)])
        return Sources(
            self.departments,
            Memory(past, len(self.departments.ids), self.space.elsewhere),
            Mentions.fit(self._replied[earlier], self._named[earlier], past.seen(self.space.elsewhere)),
            self.graph(past),
        )

    def graph(self, past: Past, kept_edges: float = 1.0) -> EventGraph:
        return EventGraph(past, len(self.departments.ids), self.space.entities.kinds, kept_edges)

    def evidence(self, sources: Sources, letters: Sequence[Read]) -> Evidence:
        return sources.gather([read.text for read in letters], self.space.table(letters))[0]

    def lesson(self, sources: Sources, stretch: int, *, as_tickets: bool = False) -> Lesson:
        places = np.flatnonzero(self._stretches[: len(self.past)] == stretch)
        letters = [self.letters[place] for place in places.tolist()]
        if as_tickets:
            letters = [read._replace(board="", title="") for read in letters]
        return Lesson(self.evidence(sources, letters), self.past.departments[places])

    def lessons(self, sources: Sources, unseen: int) -> Iterator[tuple[tuple[int, int], Lesson]]:
        """Two stretches, so that the network learns which clues still hold once a model has aged."""
        for stretch in range(unseen, min(unseen + 1, LATEST) + 1):
            yield (unseen, stretch), self.lesson(sources, stretch)


def _plain(text: str) -> str:
    return normalise(text[:COUNTED_CHARACTERS])


def _stretches(names: np.ndarray, years: np.ndarray) -> np.ndarray:
    """Boards too small to cut count as one."""
    _, boards, sizes = np.unique(names, return_inverse=True, return_counts=True)
    boards[sizes[boards] < 20] = -1
    shares = np.zeros(len(boards))
    for board in set(boards):
        places = np.flatnonzero(boards == board)
        shares[places[years[places].argsort(kind="stable")]] = np.arange(len(places)) / len(places)
    return np.searchsorted(CUTS, shares, side="right")
