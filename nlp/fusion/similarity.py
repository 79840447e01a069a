"""Ways to compare two texts. Each takes the places of many pairs and gives a row of numbers for each."""

from collections.abc import Callable
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from nlp.fusion.texts import Texts

Measure = Callable[[Texts, np.ndarray, np.ndarray], np.ndarray]


def _by_characters(scorer: Any, texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    strings = np.array(texts.texts, object)
    return cpdist(strings[ones].tolist(), strings[others].tolist(), scorer=scorer)


def lcs(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    return _by_characters(LCSseq.normalized_similarity, texts, ones, others)


def edit_distance(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    return _by_characters(Levenshtein.normalized_similarity, texts, ones, others)


def simhash(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    return 1 - np.bitwise_count(texts.fingerprints[ones] ^ texts.fingerprints[others]) / 64


def embedding(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    return texts.embeddings[ones].multiply(texts.embeddings[others]).sum(axis=1)


def leftovers(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """What only one of the two says. Long names that differ in one word are alike, and seldom the same."""
    vocabulary, sides = texts.token_vocabulary, (texts.tokens[ones], texts.tokens[others])
    numeric = np.array([token[0].isdigit() for token in vocabulary.places], np.float32)
    shared = sides[0].multiply(sides[1])
    of_sides = []
    for side in sides:
        own = side - shared
        count, share = own.sum(axis=1), (own @ vocabulary.idf) / np.maximum(side @ vocabulary.idf, 1)
        of_sides.append(np.column_stack([count > 0, np.log1p(count), share, own @ numeric > 0]))
    # The lesser and the greater, so that the order of a pair does not matter.
    return np.column_stack([np.minimum(*of_sides), np.maximum(*of_sides), shared @ numeric > 0])


def ratio(texts: Texts, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For amounts: 99 is near 100, though they share no character."""
    values = texts.values[ones], texts.values[others]
    return np.minimum(*values) / np.maximum(np.maximum(*values), 1e-9)


MEASURES: tuple[Measure, ...] = (lcs, edit_distance, simhash, embedding, leftovers, ratio)
