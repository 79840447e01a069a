"""The paper's filter (FLTR): the few comments that the encoder gets to read."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nlp.comments.sentences import sentence_spans
from nlp.comments.terms import Terms, Vectors

TOP_COMMENTS = 10
SHORTLIST = 60
LEAST_WEIGHT = 1e-3


class Entry(NamedTuple):
    key: int
    question: str
    reply: str


@dataclass(frozen=True)
class Comment:
    """One sentence of a reply."""

    entry: Entry
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.entry.reply[self.start : self.end]


@dataclass(frozen=True)
class Candidates:
    question: str
    asked: Vectors
    comments: list[Comment]
    # For each comment: the vector of its sentence, its entry's place in the index, and the filter's weight.
    sentences: Vectors
    places: np.ndarray
    weights: np.ndarray


def pick_entries(entries: Vectors, similarities: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Places and weights. Each entry is chosen for what those before it leave of the question.

    The closest ten are often ten copies of one reply.
    """
    shortlist = closest(similarities, max(SHORTLIST, count))
    overlap = entries[shortlist].similarity(entries[shortlist])
    unexplained = similarities[shortlist].copy()
    places, weights = [], []
    for _ in range(min(count, len(shortlist))):
        best = int(unexplained.argmax())
        places.append(shortlist[best])
        weights.append(max(unexplained[best], LEAST_WEIGHT))
        unexplained -= weights[-1] * overlap[best]
        unexplained[best] = -np.inf
    return np.array(places, np.intp), np.array(weights, np.float32)


def closest(similarities: np.ndarray, count: int) -> np.ndarray:
    """Closest first, and of equals the one added last."""
    floor = np.partition(similarities, -count)[-count] if len(similarities) > count else -np.inf
    places = np.flatnonzero((similarities >= floor) & (similarities > -np.inf))[::-1]
    return places[np.argsort(-similarities[places], kind="stable")][:count]


def pick_sentences(terms: Terms, asked: Vectors, entries: list[Entry]) -> tuple[list[Comment], Vectors]:
    """Of each reply, the sentence that is closest to the question."""
    groups = [
        [Comment(entry, *span) for span in sentence_spans(entry.reply) or [(0, len(entry.reply))]]
        for entry in entries
    ]
    comments = [comment for group in groups for comment in group]
    vectors = terms.of_texts([comment.text for comment in comments])
    similarities = vectors.similarity(asked)[:, 0]
    starts = np.cumsum([0, *map(len, groups)])
    best = [start + int(similarities[start:end].argmax()) for start, end in pairwise(starts)]
    return [comments[place] for place in best], vectors[best]
