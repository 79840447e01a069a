"""Finds the notes of a guide that speak of what a question asks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import rjieba

from nlp.text.cleaning import normalise, subject
from nlp.text.grams import grams
from nlp.text.synonyms import standardise

# Every note is about some household matter, so these tell none from another.
_EMPTY_WORDS = {
    "户口",
    "申请",
    "问题",
    "情况",
    "这种",
    "这样",
    "现在",
    "已经",
    "如果",
    "我们",
    "还是",
    "还要",
    "还能",
}


class Entry(NamedTuple):
    title: str
    # Empty for a remark.
    question: str
    text: str


class Hit(NamedTuple):
    place: int
    # How many of the words asked, beyond the item's name, the note has, and their share by weight.
    words: int
    share: float
    # How nearly the text is the note's own question.
    sameness: float


def _pairs(text: str) -> set[str]:
    return {gram for gram in grams(text, 2) if len(gram) == 2}


def _plain(text: str) -> str:
    return standardise(normalise(text))


class NoteIndex:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._titles = [_plain(entry.title) for entry in entries]
        self._questions = [_pairs(subject(_plain(entry.question))) for entry in entries]
        self._holders: dict[str, set[int]] = defaultdict(set)
        for place, entry in enumerate(entries):
            for pair in _pairs(_plain(entry.text)):
                self._holders[pair].add(place)

    def search(self, cleaned: str) -> list[Hit]:
        """The best first."""
        text = standardise(cleaned) if self._titles else ""
        words = (
            {word for word in rjieba.cut(text) if len(subject(word)) > 1} - _EMPTY_WORDS if text else set()
        )
        holders = {
            word: set.intersection(*(self._holders.get(p, set()) for p in _pairs(word))) for word in words
        }
        hits = self._hits(holders, _pairs(subject(text)))
        return sorted(hits, key=lambda hit: (-hit.share - hit.sameness, hit.place))

    def _hits(self, holders: dict[str, set[int]], asked: set[str]) -> Iterator[Hit]:
        # A word that no note has weighs as one that a few have: it may be only a turn of phrase.
        weights = {word: log(1 + len(self._titles) / (len(places) or 4)) for word, places in holders.items()}
        for place in set().union(*holders.values()):
            own = [word for word in holders if word not in self._titles[place]]
            found = [word for word in own if place in holders[word]]
            share = sum(map(weights.__getitem__, found)) / (sum(map(weights.__getitem__, own)) or 1)
            question = self._questions[place]
            yield Hit(place, len(found), share, 2 * len(asked & question) / (len(asked) + len(question) or 1))
