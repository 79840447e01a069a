"""A name as concepts and other words."""

import re
import tomllib
from functools import lru_cache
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


@lru_cache(maxsize=1 << 16)
def concepts(name: str) -> Terms:
    text = normalise(name)
    return frozenset(concept for concept, pattern in CONCEPTS.items() if pattern.search(text))


@lru_cache(maxsize=1 << 16)
def terms(name: str) -> Terms:
    """The concepts in a name, and its other words."""
    text = normalise(name)
    rest = list(text)
    for concept in concepts(name):
        for match in CONCEPTS[concept].finditer(text):
            rest[match.start() : match.end()] = " " * len(match[0])
    others = _FILLER.sub(lambda filler: " " * len(filler[0]), "".join(rest))
    return concepts(name) | {word for word in rjieba.cut(others, hmm=False) if word.strip()}


def conflict(one: Terms, other: Terms) -> bool:
    """Whether two names are of different things, however alike they look."""
    return any(not facet.isdisjoint(other) and facet.isdisjoint(one & other) for facet in _facets_of(one))


@lru_cache(maxsize=1 << 12)
def _facets_of(name: Terms) -> list[Terms]:
    return [facet for facet in _FACETS if not facet.isdisjoint(name)]
