"""A served model that reads one text at a time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nlp.neural.folder import load_model
from nlp.neural.runtime import SharedRuntime

MAX_TOKENS = 160


def shorten(ids: list[int], most: int = MAX_TOKENS) -> list[int]:
    """Keep both ends of a long letter: the ask is at one or the other."""
    head = most // 3
    return ids if len(ids) <= most else ids[:head] + ids[head - most :]


class Encoder:
    def __init__(self, folder: Path, runtime: SharedRuntime | None = None) -> None:
        self._runtime, self._tokenizer, self.settings = load_model(folder, runtime)

    def run(self, text: str) -> list[np.ndarray]:
        """One text a pass, always: int8 output would otherwise vary with what shares the batch."""
        ids = np.array([shorten(self._tokenizer.encode(text).ids)], np.int64)
        return [output[0] for output in self._runtime.run(ids=ids)]

    def run_all(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [np.stack(outputs) for outputs in zip(*map(self.run, texts), strict=True)]
