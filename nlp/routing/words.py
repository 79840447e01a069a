"""Texts as hashed counts of characters and their pairs. A model so keeps no letter's wording."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

COLUMNS = 1 << 19
_MIXER = 0x9E3779B97F4A7C15
# As if each gram had also been seen in this many ordinary letters.
SMOOTHING = 10


def count_grams(texts: Iterable[str]) -> csr_array:
    columns, values, starts = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)], [0]
    for text in texts:
        points = np.fromiter(map(ord, text), np.uint64, len(text))
        grams = np.concatenate([points, (points[:-1] + 1) << 21 | points[1:]])
        found, counts = np.unique((grams * np.uint64(_MIXER) >> 40) % COLUMNS, return_counts=True)
        columns.append(found.astype(np.int32))
        values.append(1 + np.log(counts, dtype=np.float32))
        starts.append(starts[-1] + len(found))
    shape = len(starts) - 1, COLUMNS
    return csr_array((np.concatenate(values), np.concatenate(columns), np.array(starts, np.int32)), shape)


def frequencies(counts: csr_array) -> np.ndarray:
    """In how many texts each gram is."""
    return np.bincount(counts.indices, minlength=COLUMNS).astype(np.int32)


def rarities(seen: np.ndarray) -> np.ndarray:
    """A gram that only one text has joins nothing, and gets no weight."""
    return ((seen > 1) * (1 + np.log((1 + seen.max()) / (1 + seen)))).astype(np.float32)


def telling_weights(counts: csr_array, departments: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """A gram counts by its rarity in `seen`, and by how unevenly it falls among the departments."""
    used = np.flatnonzero((seen > 1) & (frequencies(counts) > 0))
    labels = csr_array((np.ones(len(departments), np.float32), (np.arange(len(departments)), departments)))
    usual = labels.mean(0)
    together = (counts[:, used].sign().T @ labels).tocoo()
    total = together.sum(1) + SMOOTHING
    rows, share = together.row, usual[together.col]
    # The divergence from `usual`, with the departments that never had the gram summed in one term.
    its = (together.data + SMOOTHING * share) / total[rows]
    absent = (1 - np.bincount(rows, share, len(used))) * SMOOTHING / total
    divergence = np.bincount(rows, its * np.log(its / share), len(used)) + absent * np.log(SMOOTHING / total)
    telling = np.full(COLUMNS, 0.02)
    telling[used] += divergence.clip(0)
    return rarities(seen) * np.sqrt(telling, dtype=np.float32)
