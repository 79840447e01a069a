"""The entity tagger as it is served."""

from pathlib import Path

import numpy as np

from nlp.neural.folder import load_model
from nlp.tagging.pieces import Pieces, windows
from nlp.tagging.spans import Span, to_spans, viterbi

WINDOW = 250


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._runtime, tokenizer, settings = load_model(folder)
        self._pieces = Pieces(tokenizer)
        self.kinds: list[str] = settings["kinds"]
        self._crf = [np.array(settings[name]) for name in ("first", "steps", "last")]

    def tag(self, text: str) -> list[Span]:
        """Of a text of any length."""
        tags = []
        for start, end in windows(text, WINDOW):
            [emissions] = self._runtime.run(ids=np.array([self._pieces.by_character(text[start:end])]))
            tags += viterbi(emissions[0], *self._crf)
        return to_spans(tags, self.kinds)
