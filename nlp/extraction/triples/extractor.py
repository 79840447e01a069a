"""MLSRel as it is served."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from nlp.extraction.parsing import Parse
from nlp.extraction.triples.table import Cell, Triple, Units
from nlp.neural.encoder import MODEL_FILE, SETTINGS_FILE, TOKENIZER_FILE
from nlp.neural.runtime import Runtime
from nlp.tagging.pieces import Pieces


@dataclass(frozen=True)
class TripleExtractor:
    run: Callable[..., Sequence[np.ndarray]]
    pieces: Pieces
    relations: Sequence[str]
    labels: Sequence[str]

    @classmethod
    def load(cls, folder: Path) -> "TripleExtractor":
        settings = json.loads((folder / SETTINGS_FILE).read_text())
        pieces = Pieces(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
        return cls(Runtime(folder / MODEL_FILE).run, pieces, settings["relations"], settings["labels"])

    def extract(self, text: str, parse: Parse) -> list[Triple]:
        """The text must fit the encoder."""
        units = Units(text)
        if len(units.stretches) == 1:
            return []
        _, [table] = self.run(**units.inputs(self.pieces, parse, self.labels))
        marks = np.argwhere(table.reshape(len(units.stretches), len(units.stretches), -1) > 0)
        return units.triples((Cell(*mark) for mark in marks.tolist()), self.relations)
