"""The chance that each entry answers a question.

Two routes are weighed against each other. The catalogue's goes from topics to the entries linked to
them. The direct one compares the question with entries' names and with labelled questions, and is the
only route to an entry outside the catalogue.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np

from nlp.catalogue.entries import Entry, Link
from nlp.catalogue.services import SERVICES, TOPICS
from nlp.matching.coverage import Coverage
from nlp.matching.doubts import doubted
from nlp.matching.labels import Label
from nlp.matching.precedents import Precedents
from nlp.matching.reading import Reading
from nlp.matching.wording import NameWording
from nlp.probability import sigmoid, softmax
from nlp.starter import Starter

# Similarity at which the direct route is as likely as the catalogue's. A linked entry needs nearly its
# own name. An unlinked one needs less, unless the question is surely of a household service.
LINKED_EVEN = 0.86
UNLINKED_EVEN = 0.27
KNOWN_SERVICE_MARGIN = 0.35
# A label needs more where the catalogue has a row in mind, or hears another service than the label's.
LABEL_EVEN = 0.42
LABEL_MARGIN = 0.3
SHARPNESS = 22.0
RANK_SHARPNESS = 30.0
# By similarity alone, an entry is an even bet here; below it, it is a button and not an answer.
TRUST_EVEN = 0.54
# A household row with only doubtful links needs its very name: 非应届毕业生 is close to 应届毕业生.
DOUBTFUL_TRUST_EVEN = LINKED_EVEN
# How much the sentence vectors add to the words, and the cosine at which they add nothing.
VECTOR_WEIGHT = 0.35
VECTOR_NEUTRAL = 0.7

_HOUSEHOLD = np.array([topic in SERVICES and SERVICES[topic].household for topic in TOPICS])

Encode = Callable[[Sequence[str]], np.ndarray]


@dataclass(frozen=True, slots=True)
class Match:
    # By entry. What the chances lack of 1 is the chance that no entry answers.
    chances: np.ndarray
    # The best entry's chance, less what rests on a loose likeness of words.
    confidence: float
    # Entries of the most similar answered question, and how similar it is.
    precedent: tuple[int, ...] = ()
    precedent_similarity: float = 0.0
    # As staff labelled this very question, if they did.
    intents: tuple[str, ...] = ()


class Matcher:
    def __init__(
        self, entries: Sequence[Entry], links: Sequence[Sequence[Link]], encode: Encode | None = None
    ):
        self.coverage = Coverage(links)
        self._names = NameWording(entries)
        self._encode = encode
        self._vectors = encode([entry.title for entry in entries]) if encode else None
        self._unlinked = np.array([not any(link.sure for link in its_links) for its_links in links])
        household = np.array([any(SERVICES[link.service].household for link in its) for its in links])
        self._trust_even = np.where(self._unlinked & household, DOUBTFUL_TRUST_EVEN, TRUST_EVEN)
        self._precedents = Precedents([], len(entries), None, None)

    def with_labels(self, labels: Sequence[Label], starter: Starter) -> Self:
        other = copy(self)
        vectors = self._encode([label.text for label in labels]) if self._encode else None
        other._precedents = Precedents(labels, self.coverage.size, starter, vectors, self._precedents)
        return other

    def match(self, reading: Reading, lapsed: Sequence[int] = ()) -> Match:
        precedents = self._precedents
        names = _fuse(self._names.similarities(reading.text), self._vectors, reading)
        questions = _fuse(precedents.words.similarities(reading.text), precedents.vectors, reading)
        match = self._weigh(reading, names, questions, lapsed)
        if questions.size and (unseen := precedents.labels[int(questions.argmax())].unseen):
            # "The guide cannot answer" must not hide a row that was published since.
            unlabelled = self._weigh(reading, names, np.zeros_like(questions), lapsed)
            if int(unlabelled.chances.argmax()) in unseen and unlabelled.confidence > match.confidence:
                return unlabelled
        return match

    def _weigh(
        self, reading: Reading, names: np.ndarray, questions: np.ndarray, lapsed: Sequence[int]
    ) -> Match:
        catalogue = self.coverage.spread(reading.topics, names)
        known = float(reading.topics[_HOUSEHOLD].max())
        name_even = np.where(self._unlinked, UNLINKED_EVEN + KNOWN_SERVICE_MARGIN * known, LINKED_EVEN)
        against = np.maximum(known - reading.topics[self._precedents.topics], catalogue.max())
        margins = np.concatenate([names - name_even, questions - LABEL_EVEN - LABEL_MARGIN * against])
        # The best margin alone opens the route: a thousand faint likenesses are no evidence.
        opened = sigmoid(SHARPNESS * float(margins.max()))
        routes = opened * softmax(RANK_SHARPNESS * margins)
        by_name = routes[: len(names)]
        chances = (1 - opened) * catalogue + by_name + self._precedents.spread(routes[len(names) :])
        chances[list(lapsed)] = 0

        best = int(chances.argmax())
        trust = max(sigmoid(SHARPNESS * (names[best] - self._trust_even[best])), catalogue[best])
        confidence = float(chances[best] - (1 - trust) * by_name[best])
        if opened < 0.5:
            confidence = doubted(confidence, reading, self._precedents.real)
        intents = self._precedents.intents_for(reading.text, questions)
        return Match(chances, confidence, *self._precedents.nearest_answered(questions), intents)


def _fuse(words: np.ndarray, vectors: np.ndarray | None, reading: Reading) -> np.ndarray:
    """Vectors settle what words leave open; the very same words need no second opinion."""
    if vectors is None or reading.vector is None:
        return words
    agreement = (vectors @ reading.vector - VECTOR_NEUTRAL) / (1 - VECTOR_NEUTRAL)
    return words + VECTOR_WEIGHT * (1 - words) * agreement
