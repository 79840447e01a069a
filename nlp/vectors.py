"""Matrices with a row for each text."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

# A row of zeros stays one.
_SHORTEST = 1e-9


def incidence(rows: Sequence[Sequence[int] | np.ndarray], width: int) -> csr_array:
    """1 in each of a row's columns."""
    columns = np.concatenate([np.zeros(0, np.int32), *(np.asarray(row, np.int32) for row in rows)])
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), width))


def unit_rows(matrix: csr_array, weights: np.ndarray | None = None) -> csr_array:
    """A copy whose rows have length 1, after each column is multiplied by its weight."""
    matrix = matrix.copy()
    if weights is not None:
        matrix.data *= weights[matrix.indices]
        matrix.eliminate_zeros()
    lengths = np.sqrt(matrix.power(2).sum(axis=1)).clip(min=_SHORTEST)
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


def unit_dense_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(min=_SHORTEST)
