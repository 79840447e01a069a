"""Which departments letters like this one, or their replies, name. It learns from unassigned letters too.

So a village leads to its town, and a reply that says "ask the transport bureau" teaches as well.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from nlp.routing.words import rarities
from nlp.vectors import unit_rows

RIDGE = 0.5
STEPS = 18


class Mentions(NamedTuple):
    weights: np.ndarray
    # The grams that have a weight.
    used: np.ndarray
    # A row for each of those, and a column for each department.
    solved: np.ndarray

    @classmethod
    def fit(cls, replied: csr_array, named: np.ndarray, seen: np.ndarray) -> Self:
        from scipy.sparse.linalg import lsqr  # slow to import, and serving never needs it

        weights = rarities(seen)
        used = np.flatnonzero(weights)
        texts = unit_rows(replied, weights)[:, used]
        solved = [lsqr(texts, its, RIDGE**0.5, iter_lim=STEPS)[0] for its in named.T.astype(np.float32)]
        return cls(weights, used, np.stack(solved, 1, dtype=np.float32))

    def expect(self, texts: csr_array) -> np.ndarray:
        return unit_rows(texts, self.weights)[:, self.used] @ self.solved

    def save(self, folder: Path) -> None:
        np.savez(folder / "mentions.npz", *self)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "mentions.npz") as arrays:
            return cls(*arrays.values())
