"""A name as concepts and other words, and known names searched by those."""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files

import rjieba

from nlp.text.cleaning import normalise

_LEXICON = tomllib.loads(files("nlp.catalogue").joinpath("concepts.toml").read_text("utf-8"))
CONCEPTS = {name: re.compile(pattern) for name, pattern in _LEXICON["concepts"].items()}
_FILLER = re.compile(_LEXICON["filler"] + r"|[\W_]")
_FACETS = [frozenset(facet) for facet in _LEXICON["facets"]]
DECISIVE = frozenset(_LEXICON["decisive"])
NARROWING = frozenset(_LEXICON["narrowing"])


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
