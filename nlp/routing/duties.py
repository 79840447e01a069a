"""Departments' duty texts (三定), searched a sentence at a time."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nlp.routing.lookalikes import Lookalikes
from nlp.tagging.pieces import windows

SHORTEST, LONGEST = 4, 200
# As in the paper, the best five sentences vote for their departments.
VOTING = 5

_SENTENCE = re.compile(r"[^。；;！\n]+[。；;！]?")
_NUMBERING = re.compile(
    r"^\s*(?:[（(][\d一二三四五六七八九十]+[）)]|[\d一二三四五六七八九十]+[、.．]|第.{1,4}条)\s*"
)


class Match(NamedTuple):
    sentence: str
    cosine: float
    # Its department's share of the vote.
    votes: float


def duty_sentences(text: str) -> list[str]:
    whole = (_NUMBERING.sub("", sentence).strip() for sentence in _SENTENCE.findall(text))
    pieces = (sentence[start:end] for sentence in whole for start, end in windows(sentence, LONGEST))
    return list(dict.fromkeys(piece for piece in pieces if len(piece) >= SHORTEST))


class Duties:
    def __init__(self, texts: Mapping[int, str]) -> None:
        self._sentences = [(owner, each) for owner, text in texts.items() for each in duty_sentences(text)]
        self._index = Lookalikes([sentence for _, sentence in self._sentences])

    def match(self, question: str) -> dict[int, Match]:
        """Each department's best sentence, where it has one with anything in common."""
        cosines = self._index.cosines(question)
        order = (-cosines).argsort(kind="stable")[: (cosines > 0).sum()]
        matches: dict[int, Match] = {}
        for place in order:
            owner, sentence = self._sentences[place]
            if owner not in matches:
                votes = sum(cosines[each] for each in order[:VOTING] if self._sentences[each][0] == owner)
                share = votes / cosines[order[:VOTING]].sum()
                matches[owner] = Match(sentence, float(cosines[place]), float(share))
        return matches
