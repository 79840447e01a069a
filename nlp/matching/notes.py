"""Finds the notes of a guide that speak of what a question asks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import rjieba

from nlp.text.cleaning import normalise, subject
from nlp.text.grams import grams
from nlp.text.synonyms import standardise

# Every note is about some household matter, so these tell none from another.
_EMPTY_WORD = re.compile("户口|申请|问题|情况|这[种样]|现在|已经|如果|我们|还[是要能]|不能|能否|孩子|小孩")
# A longer note has more words by chance, so they count for less.
USUAL_LENGTH = 160
# So does a word that is only in the answer to a question.
IN_ANSWER = 0.5
# A word that no note has weighs as one that this many have: it may be only a turn of phrase.
UNKNOWN_AS = 3
# 父母 and 子女 are in half of the notes. It takes a rarer word to find one.
RARE_SHARE = 0.12
# A shorter question, such as 怎么收费, could be asked of any item.
OWN_QUESTION_PAIRS = 5


class Entry(NamedTuple):
    title: str
    # Empty for a remark.
    question: str
    text: str


class Hit(NamedTuple):
    place: int
    # How many of the words asked are in the note or its item's name.
    words: int
    # The note's share, by weight, of those that the name does not explain.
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
        self._texts = [entry.text for entry in entries]
        self._count = len(set(self._texts))
        self._subjects = [_plain(entry.question or entry.text) for entry in entries]
        self._holders: dict[str, set[int]] = defaultdict(set)
        for place, entry in enumerate(entries):
            for pair in _pairs(_plain(entry.text)):
                self._holders[pair].add(place)

    def search(self, cleaned: str) -> list[Hit]:
        """The best first."""
        if not self._texts:
            return []
        text = standardise(cleaned)
        words = {w for w in rjieba.cut(text) if len(subject(w)) > 1 and not _EMPTY_WORD.fullmatch(w)}
        holders = {
            word: set.intersection(*(self._holders.get(p, set()) for p in _pairs(word))) for word in words
        }
        hits = self._hits(holders, _pairs(subject(text)))
        return sorted(hits, key=lambda hit: (-hit.share - hit.sameness, hit.place))

    def _hits(self, holders: dict[str, set[int]], asked: set[str]) -> Iterator[Hit]:
        # A note that several items share counts once.
        counts = {word: len({self._texts[place] for place in places}) for word, places in holders.items()}
        weights = {word: log(1 + self._count / (count or UNKNOWN_AS)) for word, count in counts.items()}
        telling = {word for word, count in counts.items() if count <= max(2, RARE_SHARE * self._count)}
        for place in set().union(*holders.values()):
            own = [word for word in holders if word not in self._titles[place]]
            found = [word for word in own if place in holders[word]]
            weight = sum(weights[w] * (1 if w in self._subjects[place] else IN_ANSWER) for w in found)
            focus = min(1, USUAL_LENGTH / len(self._texts[place])) ** 0.3
            share = 0 if telling.isdisjoint(found) else focus * weight / sum(weights[word] for word in own)
            question = self._questions[place]
            sameness = 2 * len(asked & question) / max(len(asked) + len(question), 2 * OWN_QUESTION_PAIRS)
            yield Hit(place, len(found) + len(holders) - len(own), share, sameness)
