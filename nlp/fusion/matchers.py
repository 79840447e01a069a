"""Finds renamed and duplicate rows, and materials under several names."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from nlp.fusion.alignment import Aligner, Match, Record
from nlp.fusion.examples import Example, name_examples, rename_examples
from nlp.fusion.opposites import opposite
from nlp.fusion.wording import material_gist, material_wording, service_wording
from nlp.names import DECISIVE, conflict, terms

# The key of an attribute, which no column can have.
_GIST = ""


def never_same(one: str, other: str) -> bool:
    """No score overrules this: 居住证丢失补领 is not 居民身份证丢失补领, nor 死亡注销 its 证明."""
    return (
        conflict(terms(one), terms(other))
        or not DECISIVE.isdisjoint(terms(one) ^ terms(other))
        or opposite(one, other)
    )


@dataclass(frozen=True)
class NameMatcher:
    """Aligns one kind of name. `read` gives a name's standard wording and its gist."""

    read: Callable[[str], tuple[str, str]]
    examples: Callable[[], list[Example]]

    def matches(
        self,
        records: Sequence[Record],
        known: Sequence[Record] | None = None,
        *,
        at_least: float,
        also: Iterable[tuple[int, int]] = (),
    ) -> list[Match]:
        """Places in `records` and in `known`, best first. Without `known`, the other is an earlier record."""
        if not records or (known is not None and not known):
            return []
        start, both = len(known or ()), [*(known or ()), *records]
        extra = [(start + one, other) for one, other in also]
        found = [
            Match(one - start, other, score)
            for one, other, score in self._aligner.match(list(map(self._prepared, both)), start, extra)
            if score >= at_least and not never_same(both[one].name, both[other].name)
        ]
        return sorted(found, key=lambda match: -match.score)

    @cached_property
    def _aligner(self) -> Aligner:
        examples = self.examples()
        records = [self._prepared(record) for one, other, _ in examples for record in (one, other)]
        pairs = np.arange(len(records)).reshape(-1, 2)
        return Aligner([_GIST]).fit(records, pairs, [example.same for example in examples])

    def _prepared(self, record: Record) -> Record:
        wording, gist = self.read(record.name)
        return Record(wording, {**record.attributes, _GIST: gist})


@lru_cache(maxsize=1 << 16)
def _read_service(name: str) -> tuple[str, str]:
    wording = service_wording(name)
    return wording, " ".join(sorted(terms(name))) or wording


def _read_material(name: str) -> tuple[str, str]:
    wording = material_wording(name)
    return wording, material_gist(wording)


SAME_MATERIAL = NameMatcher(_read_material, partial(name_examples, "materials"))
SAME_SERVICE = NameMatcher(_read_service, partial(name_examples, "services"))
# Its records have a row's cells as their attributes.
RENAMED_ROW = NameMatcher(_read_service, rename_examples)
