"""Turns read letters into a `Table`. It is fitted without their departments, so every split may share it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from nlp.routing.entities import Entities
from nlp.routing.reading import Read
from nlp.routing.table import Table
from nlp.routing.words import count_grams, frequencies
from nlp.vectors import unit_dense_rows

DIRECTIONS = 256
# The opening words stand in for a title.
OPENING = 20


@dataclass(frozen=True)
class Space:
    entities: Entities
    centre: np.ndarray
    directions: np.ndarray
    # In how many letters without a department each gram is. They tell what is common.
    elsewhere: np.ndarray

    @classmethod
    def fit(cls, letters: Sequence[Read], unassigned: Sequence[str]) -> Self:
        meanings = np.stack([letter.meaning for letter in letters])
        spreads, directions = np.linalg.eigh(np.cov(meanings.T))
        # Half whitened: an encoder's strongest directions are about length and tone, not subject.
        directions = (directions / (spreads.clip(0) + 1e-6) ** 0.25)[:, ::-1][:, :DIRECTIONS]
        elsewhere = frequencies(count_grams(unassigned))
        entities = Entities.fuse(letter.entities for letter in letters)
        return cls(entities, meanings.mean(0), directions.astype(np.float32), elsewhere)

    def project(self, meanings: Sequence[np.ndarray]) -> np.ndarray:
        return unit_dense_rows((np.stack(meanings) - self.centre) @ self.directions)

    def table(self, letters: Sequence[Read]) -> Table:
        return Table(
            np.array([letter.board for letter in letters]),
            count_grams(letter.text for letter in letters),
            count_grams(letter.title or letter.text[:OPENING] for letter in letters),
            self.project([letter.meaning for letter in letters]),
            self.entities.matrix(letter.entities for letter in letters),
        )

    def save(self, folder: Path) -> None:
        (folder / "entities.json").write_text(json.dumps(self.entities.known))
        np.savez_compressed(folder / "space.npz", self.centre, self.directions, self.elsewhere)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "space.npz") as arrays:
            return cls(Entities(json.loads((folder / "entities.json").read_text())), *arrays.values())
