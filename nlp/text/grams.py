"""Texts as TF-IDF vectors of character n-grams."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array


def grams(text: str, longest: int) -> set[str]:
    return {text[at : at + size] for size in range(1, longest + 1) for at in range(len(text) - size + 1)}


def inverse_frequencies(counts: Sequence[int] | np.ndarray, documents: int) -> np.ndarray:
    return np.log((1 + documents) / np.array(counts, np.float32)) + np.float32(1)


@dataclass
class Vocabulary:
    places: dict[str, int]
    idf: np.ndarray

    @classmethod
    def fit(cls, documents: Sequence[Collection[str]], min_count: int = 1) -> Self:
        counts = Counter(gram for document in documents for gram in document)
        kept = sorted(gram for gram, count in counts.items() if count >= min_count)
        idf = inverse_frequencies([counts[gram] for gram in kept], len(documents))
        return cls({gram: place for place, gram in enumerate(kept)}, idf)

    @classmethod
    def of(cls, ordered: np.ndarray, idf: np.ndarray) -> Self:
        return cls({gram: place for place, gram in enumerate(ordered.tolist())}, idf)

    def vector(self, document: Collection[str], unknown: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
        """Places and values. Grams outside the vocabulary count towards the length with weight `unknown`."""
        places = np.array([place for place in map(self.places.get, document) if place is not None], np.int32)
        places.sort()
        values = self.idf[places]
        length = (float(values @ values) + (len(document) - len(places)) * unknown**2) ** 0.5
        return places, values / np.float32(length or 1)

    def matrix(self, documents: Iterable[Collection[str]]) -> csr_array:
        vectors = [self.vector(document) for document in documents]
        starts = np.cumsum([0, *(len(places) for places, _ in vectors)])
        places = np.concatenate([np.zeros(0, np.int32), *(places for places, _ in vectors)])
        values = np.concatenate([np.zeros(0, np.float32), *(values for _, values in vectors)])
        return csr_array((values, places, starts), shape=(len(vectors), len(self.places)))
