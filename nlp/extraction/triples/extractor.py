"""MLSRel as it is served."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nlp.extraction.parsing import Parse
from nlp.extraction.triples.table import Cell, Triple, Units
from nlp.neural.folder import load_model
from nlp.tagging.pieces import Pieces


@dataclass(frozen=True)
class TripleExtractor:
    run: Callable[..., Sequence[np.ndarray]]
    pieces: Pieces
    relations: Sequence[str]
    labels: Sequence[str]

    @classmethod
    def load(cls, folder: Path) -> "TripleExtractor":
        runtime, tokenizer, settings = load_model(folder)
        return cls(runtime.run, Pieces(tokenizer), settings["relations"], settings["labels"])

    def extract(self, text: str, parse: Parse) -> list[Triple]:
        """The text must fit the encoder."""
        units = Units(text)
        if len(units.stretches) == 1:
            return []
        _, [table] = self.run(**units.inputs(self.pieces, parse, self.labels))
        marks = np.argwhere(table.reshape(len(units.stretches), len(units.stretches), -1) > 0)
        return units.triples((Cell(*mark) for mark in marks.tolist()), self.relations)
