"""Letters as arrays, a row each: all that routing keeps of them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array, load_npz, save_npz

from nlp.routing.words import frequencies

SPARSE = ("texts", "titles", "replied", "entities")


@dataclass(frozen=True)
class Table:
    boards: np.ndarray
    texts: csr_array
    titles: csr_array
    meanings: np.ndarray
    # Which of the event graph's entities each letter holds.
    entities: csr_array

    def __len__(self) -> int:
        return len(self.boards)

    def entity_places(self) -> list[np.ndarray]:
        return np.split(self.entities.indices, self.entities.indptr[1:-1])

    def rows(self, places: Sequence[int] | np.ndarray) -> Self:
        return type(self)(**{field.name: getattr(self, field.name)[places] for field in fields(self)})


@dataclass(frozen=True)
class Past(Table):
    """Letters whose department is known."""

    keys: np.ndarray
    years: np.ndarray
    # Places among the model's departments.
    departments: np.ndarray
    # The letter together with its reply.
    replied: csr_array

    def seen(self, elsewhere: np.ndarray) -> np.ndarray:
        return frequencies(self.texts) + elsewhere

    def save(self, folder: Path) -> None:
        arrays = vars(self).copy()
        for name in SPARSE:
            save_npz(folder / f"past_{name}.npz", arrays.pop(name))
        np.savez(folder / "past.npz", **arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "past.npz") as arrays:
            return cls(**arrays, **{name: load_npz(folder / f"past_{name}.npz") for name in SPARSE})
