"""Finds the few pairs worth comparing, in time linear in the number of names."""

import numpy as np
from scipy.sparse import csr_array

# A piece that more names share than this says too little to bring two of them together.
LARGEST_BLOCK = 200
NEIGHBOURS = 10
_BATCH = 1000


def candidates(names: csr_array, known: csr_array) -> np.ndarray:
    """Pairs of places: each name with the known ones that share most of its rarer pieces."""
    rare = np.flatnonzero(np.bincount(known.indices, minlength=known.shape[1]) <= LARGEST_BLOCK)
    names, blocks = names[:, rare], known[:, rare].T.tocsr()
    pairs = []
    for start in range(0, names.shape[0], _BATCH):
        shared = names[start : start + _BATCH] @ blocks
        for place, (begin, end) in enumerate(zip(shared.indptr, shared.indptr[1:], strict=False), start):
            pairs += [(place, other) for other in _best(shared.indices[begin:end], shared.data[begin:end])]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _best(places: np.ndarray, scores: np.ndarray) -> list[int]:
    """Of equals, the earliest."""
    if len(places) > NEIGHBOURS:
        enough = scores >= np.partition(scores, -NEIGHBOURS)[-NEIGHBOURS]
        places, scores = places[enough], scores[enough]
    return places[np.lexsort((places, -scores))[:NEIGHBOURS]].tolist()
