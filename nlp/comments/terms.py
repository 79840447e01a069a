"""Texts as vectors that need no encoder pass, so that a new reply is found at once.

A vector has a sparse half, the TF-IDF of hashed characters and character pairs, and a learnt dense half.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from nlp.text.cleaning import normalise
from nlp.vectors import incidence, unit_dense_rows, unit_rows

# Hashed, so that words which training never saw count too.
BUCKETS = 1 << 20
LONGEST_TEXT = 800
# Plain IDF lets the many common pairs of a letter outweigh the few that name its subject.
IDF_POWER = 1.5
TITLE_WEIGHT = 0.7
DENSE_SHARE = 0.1

_NOT_WORDS = re.compile(r"\[[^\]]{1,4}\]|[\W_]+")


def _buckets(text: str) -> np.ndarray:
    words = _NOT_WORDS.sub(" ", normalise(text[:LONGEST_TEXT]))
    codes = np.frombuffer(words.encode("utf-32-le"), np.uint32).astype(np.uint64)
    kept = codes != ord(" ")
    pairs = (codes[:-1] << np.uint64(21) | codes[1:])[kept[:-1] & kept[1:]]
    hashed = np.concatenate([codes[kept], pairs]) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(44)
    # As `np.unique`, which takes several times as long for so few.
    ordered = np.sort(hashed.astype(np.int32))
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def occurrences(texts: Sequence[str]) -> csr_array:
    return incidence([_buckets(text) for text in texts], BUCKETS)


def renumbered(matrix: csr_array, columns: np.ndarray, width: int) -> csr_array:
    return csr_array((matrix.data, columns, matrix.indptr), shape=(matrix.shape[0], width))


@dataclass(frozen=True)
class Vectors:
    sparse: csr_array
    dense: np.ndarray

    def __getitem__(self, rows: np.ndarray | list[int] | slice) -> "Vectors":
        return Vectors(self.sparse[rows], self.dense[rows])

    def followed_by(self, other: "Vectors") -> "Vectors":
        return Vectors(vstack([self.sparse, other.sparse], "csr"), np.vstack([self.dense, other.dense]))

    def joined(self, other: "Vectors") -> "Vectors":
        """Row by row, as if the two texts were one."""
        return Vectors(unit_rows(self.sparse + other.sparse), unit_dense_rows(self.dense + other.dense))

    def wording(self, other: "Vectors") -> np.ndarray:
        """The cosines of the sparse halves, ours by theirs."""
        if len(other.dense) == 1:
            return self.sparse @ other.sparse.toarray().T
        # Transposing a million empty columns would take longer than the product.
        used, columns = np.unique(np.append(self.sparse.indices, other.sparse.indices), return_inverse=True)
        ours = renumbered(self.sparse, columns[: self.sparse.nnz], len(used))
        return (ours @ renumbered(other.sparse, columns[self.sparse.nnz :], len(used)).T).toarray()

    def meaning(self, other: "Vectors") -> np.ndarray:
        return self.dense @ other.dense.T

    def similarity(self, other: "Vectors") -> np.ndarray:
        return (1 - DENSE_SHARE) * self.wording(other) + DENSE_SHARE * self.meaning(other)


@dataclass(frozen=True)
class Terms:
    # For each bucket: its weight, and its row of `table`. Row 0 is all zeros.
    weights: np.ndarray
    rows: np.ndarray = field(default_factory=lambda: np.zeros(BUCKETS, np.int32))
    table: np.ndarray = field(default_factory=lambda: np.zeros((1, 1), np.float32))

    @classmethod
    def counted(cls, texts: Sequence[str]) -> Self:
        """With no dense half."""
        counts = np.bincount(occurrences(texts).indices, minlength=BUCKETS)
        return cls(((1 + np.log((2 + len(texts)) / counts.clip(min=2))) ** IDF_POWER).astype(np.float32))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["weights"], saved["rows"], saved["table"].astype(np.float32))

    def save(self, path: Path) -> None:
        np.savez(path, weights=self.weights, rows=self.rows, table=self.table.astype(np.float16))

    def of_texts(self, texts: Sequence[str]) -> Vectors:
        return self._with_dense(self._weighted(texts))

    def of_questions(self, questions: Sequence[str]) -> Vectors:
        titles = self._weighted([title_of(question) for question in questions])
        return self._with_dense(unit_rows(self._weighted(questions) + TITLE_WEIGHT * titles))

    def _weighted(self, texts: Sequence[str]) -> csr_array:
        return unit_rows(occurrences(texts), self.weights)

    def _with_dense(self, sparse: csr_array) -> Vectors:
        known = renumbered(sparse, self.rows[sparse.indices], len(self.table))
        return Vectors(sparse, unit_dense_rows(known @ self.table))


def title_of(question: str) -> str:
    return question.partition("\n")[0]
