"""Texts as vectors, each made once and only when something asks for it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from nlp.text.grams import Vocabulary, grams

# A Chinese character stands alone: a word cutter would cut two wordings of one name differently.
_TOKEN = re.compile(r"[a-z_]+|\d+(?:\.\d+)*|\w")


def _tokens(text: str) -> list[str]:
    """A repeated token is numbered, so that sets of them still count it."""
    seen: Counter[str] = Counter()
    numbered = []
    for token in _TOKEN.findall(text):
        numbered.append(f"{token} {seen[token]}")
        seen[token] += 1
    return numbered


def _incidence(vocabulary: Vocabulary, documents: Sequence[Collection[str]]) -> csr_array:
    """1 where a document has a piece."""
    places = np.fromiter(map(vocabulary.places.get, chain.from_iterable(documents)), np.int32)
    starts = np.cumsum([0, *map(len, documents)])
    shape = len(documents), len(vocabulary.places)
    return csr_array((np.ones(len(places), np.float32), places, starts), shape=shape).sorted_indices()


class Texts:
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts

    @cached_property
    def _tokens(self) -> list[list[str]]:
        return [_tokens(text) for text in self.texts]

    @cached_property
    def _pieces(self) -> list[set[str]]:
        """With all its tokens as one piece, even a name of the commonest words has a rare piece."""
        return [
            {*grams(text, 3), *tokens, "".join(sorted(tokens))}
            for text, tokens in zip(self.texts, self._tokens, strict=True)
        ]

    @cached_property
    def _piece_vocabulary(self) -> Vocabulary:
        return Vocabulary.fit(self._pieces)

    @cached_property
    def embeddings(self) -> csr_array:
        """Unit TF-IDF vectors of tokens and character n-grams, which need no download."""
        vectors = _incidence(self._piece_vocabulary, self._pieces)
        vectors.data = self._piece_vocabulary.idf[vectors.indices]
        vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
        return vectors

    @cached_property
    def fingerprints(self) -> np.ndarray:
        """SimHash: each piece votes, by its weight, for the 64 bits of its own hash."""
        digests = b"".join(
            blake2b(piece.encode(errors="replace"), digest_size=8).digest()
            for piece in self._piece_vocabulary.places
        )
        votes = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, 64).astype(np.float32) * 2 - 1
        return np.packbits(self.embeddings @ votes > 0, axis=1).view(np.uint64)[:, 0]

    @cached_property
    def token_vocabulary(self) -> Vocabulary:
        return Vocabulary.fit(self._tokens)

    @cached_property
    def tokens(self) -> csr_array:
        return _incidence(self.token_vocabulary, self._tokens)

    @cached_property
    def values(self) -> np.ndarray:
        """For texts that are one number, such as a price or a year. 0 for the others."""
        return np.array([float(t) if re.fullmatch(r"\d{1,12}(\.\d+)?", t) else 0 for t in self.texts])
