"""Finds the texts that share rare words with a letter. It needs no training."""

from collections.abc import Sequence

import numpy as np

from nlp.routing.reading import COUNTED_CHARACTERS
from nlp.text.cleaning import normalise, subject
from nlp.text.grams import Vocabulary, grams

# One character in common says little, and a long letter has many that no text holds.
UNKNOWN_WEIGHT = 1.0


class Lookalikes:
    def __init__(self, texts: Sequence[str]) -> None:
        documents = [_grams(text) for text in texts]
        self._vocabulary = Vocabulary.fit(documents)
        self._vocabulary.idf *= np.array([len(gram) / 2 for gram in self._vocabulary.places], np.float32)
        self._columns = self._vocabulary.matrix(documents).T.tocsr()

    def cosines(self, text: str) -> np.ndarray:
        places, values = self._vocabulary.vector(_grams(text), UNKNOWN_WEIGHT)
        return values @ self._columns[places]


def _grams(text: str) -> set[str]:
    return grams(subject(normalise(text[:COUNTED_CHARACTERS])), 2)
