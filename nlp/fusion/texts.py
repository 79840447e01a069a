"""Texts as vectors, each made once and only when something asks for it."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array

from nlp.text.grams import Vocabulary, grams
from nlp.vectors import incidence, unit_rows

# A Chinese character stands alone: a word cutter would cut two wordings of one name differently.
_TOKEN = re.compile(r"[a-z_]+|\d+(?:\.\d+)*|\w")


def _tokens(text: str) -> list[str]:
    """A repeated token is numbered, so that sets of them still count it."""
    seen: dict[str, int] = {}
    numbered = []
    for token in _TOKEN.findall(text):
        seen[token] = before = seen.get(token, -1) + 1
        numbered.append(f"{token} {before}")
    return numbered


def _incidence(vocabulary: Vocabulary, documents: Sequence[Collection[str]]) -> csr_array:
    place_of = vocabulary.places.__getitem__
    rows = [np.sort(np.fromiter(map(place_of, document), np.int32, len(document))) for document in documents]
    return incidence(rows, len(vocabulary.places))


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
        return unit_rows(_incidence(self._piece_vocabulary, self._pieces), self._piece_vocabulary.idf)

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
