"""Fuses the words of many events into the entities of one graph."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from nlp.routing.reading import TRIGGER, TYPE, Entity
from nlp.vectors import incidence

# A name that only one letter holds joins nothing, and may be a person's.
FEWEST_LETTERS = 2
LONGEST_NAME = 12
# Seeds of each kind start a walk of their own: triggers, types, and arguments in any role.
KINDS = 3


class Entities:
    """The same name in another role is another entity."""

    def __init__(self, known: Iterable[Sequence[str]]) -> None:
        self.known: list[Entity] = [(kind, name) for kind, name in known]
        self.kinds = np.array([{TRIGGER: 0, TYPE: 1}.get(kind, 2) for kind, _ in self.known], int)
        self._places = {entity: place for place, entity in enumerate(self.known)}

    @classmethod
    def fuse(cls, letters: Iterable[Sequence[Entity]]) -> Self:
        counts = Counter(entity for entities in letters for entity in entities if _names_something(entity))
        return cls(sorted(entity for entity, count in counts.items() if count >= FEWEST_LETTERS))

    def link(self, entities: Iterable[Entity]) -> list[int]:
        """A name that the graph lacks stands for the longest one within it: 一套商品房 is 商品房."""
        linked = []
        for kind, name in entities:
            within = (
                (kind, name[start : start + length])
                for length in range(min(len(name), LONGEST_NAME), 1, -1)
                for start in range(len(name) - length, -1, -1)
            )
            linked += [self._places[known] for known in ((kind, name), *within) if known in self._places][:1]
        return sorted(set(linked))

    def matrix(self, letters: Iterable[Sequence[Entity]]) -> csr_array:
        return incidence([self.link(entities) for entities in letters], len(self.known))


def _names_something(entity: Entity) -> bool:
    kind, name = entity
    return kind == TYPE or (
        (kind == TRIGGER or len(name) > 1) and len(name) <= LONGEST_NAME and name.isalnum()
    )
