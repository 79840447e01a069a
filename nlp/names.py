"""The name matcher: catalogue links, renamed and duplicate rows, and materials under several names."""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from importlib.resources import files

import numpy as np
import rjieba

from nlp.fusion.alignment import Aligner, Match, Record
from nlp.fusion.examples import Example, name_examples, rename_examples
from nlp.fusion.opposites import opposite
from nlp.fusion.wording import material_gist, material_wording, service_wording
from nlp.text.cleaning import normalise

_LEXICON = tomllib.loads(files("nlp.catalogue").joinpath("concepts.toml").read_text("utf-8"))
CONCEPTS = {name: re.compile(pattern) for name, pattern in _LEXICON["concepts"].items()}
_FILLER = re.compile(_LEXICON["filler"] + r"|[\W_]")
_FACETS = [frozenset(facet) for facet in _LEXICON["facets"]]
DECISIVE = frozenset(_LEXICON["decisive"])
NARROWING = frozenset(_LEXICON["narrowing"])

# The key of an attribute, which no column can have.
_GIST = ""

Terms = frozenset[str]


def _located_terms(name: str) -> dict[str, int]:
    """Each term, with the place where it last ends."""
    text = normalise(name)
    rest = list(text)
    found = {}
    for concept, pattern in CONCEPTS.items():
        if pattern.search(text):
            for match in pattern.finditer(text):
                rest[match.start() : match.end()] = " " * len(match[0])
                found[concept] = match.end()
    others = _FILLER.sub(lambda filler: " " * len(filler[0]), "".join(rest))
    return found | {word: end for word, _, end in rjieba.tokenize(others, hmm=False) if word.strip()}


@lru_cache(maxsize=1 << 16)
def terms(name: str) -> Terms:
    """The concepts in a name, and its other words."""
    return frozenset(_located_terms(name))


def last_term(name: str) -> str:
    located = {term: end for term, end in _located_terms(name).items() if len(term) > 1}
    return max(located, key=located.__getitem__, default="")


def conflict(one: Terms, other: Terms) -> bool:
    """Whether two names are of different things, however alike they look."""
    return any(not facet.isdisjoint(other) and facet.isdisjoint(one & other) for facet in _facets_of(one))


@lru_cache(maxsize=1 << 12)
def _facets_of(name: Terms) -> list[Terms]:
    return [facet for facet in _FACETS if not facet.isdisjoint(name)]


@dataclass(frozen=True, slots=True)
class Candidate:
    place: int
    shared: Terms
    lacking: Terms


class NameIndex:
    """Known names, searched by the terms that they share with a new one."""

    def __init__(self, names: Sequence[Terms]) -> None:
        self.names = names
        self._counts = Counter(term for name in names for term in name)
        self.weight = lru_cache(maxsize=1 << 14)(self._weight)

    @cached_property
    def _by_rare_term(self) -> dict[str, list[int]]:
        """Each name under its three rarest terms: one that lacks all of these is no match."""
        places = defaultdict(list)
        for place, name in enumerate(self.names):
            for term in sorted(name, key=lambda term: (self._counts[term], term))[:3]:
                places[term].append(place)
        return places

    def _weight(self, some: Terms) -> float:
        """Rare terms weigh more. A stray character is what cutting left over, and weighs little."""
        return sum(
            math.log(1 + len(self.names) / (self._counts[term] + 8)) * (0.4 if len(term) == 1 else 1)
            for term in sorted(some)
        )

    def candidates(self, name: Terms) -> list[Candidate]:
        """Known names that a longer one may contain."""
        places = {place for term in name for place in self._by_rare_term.get(term, ())}
        return [
            Candidate(place, self.names[place] & name, self.names[place] - name)
            for place in sorted(places)
            if not conflict(name, self.names[place])
        ]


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
