"""The entity tagger as it is served."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from nlp.neural.encoder import MODEL_FILE, SETTINGS_FILE, TOKENIZER_FILE
from nlp.neural.runtime import Runtime
from nlp.tagging.pieces import Pieces, windows
from nlp.tagging.spans import Span, to_spans, viterbi

WINDOW = 250


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._runtime = Runtime(folder / MODEL_FILE)
        self._pieces = Pieces(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
        settings = json.loads((folder / SETTINGS_FILE).read_text())
        self.kinds: list[str] = settings["kinds"]
        self._crf = [np.array(settings[name]) for name in ("first", "steps", "last")]

    def tag(self, text: str) -> list[Span]:
        """Of a text of any length."""
        tags = []
        for start, end in windows(text, WINDOW):
            [emissions] = self._runtime.run(ids=np.array([self._pieces.by_character(text[start:end])]))
            tags += viterbi(emissions[0], *self._crf)
        return to_spans(tags, self.kinds)
