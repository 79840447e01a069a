"""The starter for prose: a linear model of which section a sentence is in. It fits in a blink."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from nlp.extraction.cues import MENTIONS, SIGNS, opening_case
from nlp.probability import softmax
from nlp.tagging.spans import Stretch
from nlp.text.grams import Vocabulary, grams

REMARK, NOTHING = "notes", "other"
KINDS = (
    "conditions",
    "materials",
    "procedure",
    "location",
    "method_time",
    "fee",
    "phone",
    "legal_basis",
    REMARK,
    NOTHING,
)
RIDGE = 0.3
SHARPNESS = 6.0
# A sign counts as this many grams.
SIGN_WEIGHT = 6
_ENTRY = re.compile(r"^\s*(\d+[.、．]|[(（]\w+[)）])?\s*(.+?)\s*$", re.MULTILINE)

Passages = Sequence[tuple[str, Sequence[Stretch]]]


class Judgement(NamedTuple):
    chances: Mapping[str, float]
    mentions: frozenset[str]
    case: Stretch | None


def entries(cell: str) -> list[str]:
    """A cell's lines without their numbers."""
    return [found[2] for found in _ENTRY.finditer(cell)]


@cache
def written_sentences() -> dict[str, list[str]]:
    """Model-written sentences in the manner of notices. A table has no preambles or remarks to learn from."""
    blocks = files("nlp.extraction").joinpath("sentences.txt").read_text("utf-8").split("\n## ")[1:]
    return {kind: list(filter(None, lines)) for kind, *lines in map(str.splitlines, blocks)}


def _features(sentence: str) -> set[str]:
    signs = [name for name, sign in SIGNS.items() if sign.search(sentence)]
    words = re.sub(r"\d+", "0", re.sub(r"\s", "", sentence)).rstrip("。；;")
    return grams(f"^{words}$", 2) | {f"{name} {copy}" for name in signs for copy in range(SIGN_WEIGHT)}


class SentenceModel:
    def __init__(self, tables: Iterable[Mapping[str, str]]) -> None:
        """Each table row is its cells by section."""
        known = {
            entry: key
            for cells in tables
            for key, cell in cells.items()
            if key in KINDS
            for entry in entries(cell)
        }
        known |= {sentence: kind for kind, sentences in written_sentences().items() for sentence in sentences}
        documents = [_features(sentence) for sentence in known]
        self._vocabulary = Vocabulary.fit(documents)
        inputs = self._vocabulary.matrix(documents)
        targets = np.eye(len(KINDS))[[KINDS.index(kind) for kind in known.values()]]
        # Ridge regression, solved over the sentences since they are fewer than their grams.
        self._weights = inputs.T @ np.linalg.solve(
            (inputs @ inputs.T).toarray() + RIDGE * np.eye(len(known)), targets
        )

    def chances(self, sentence: str) -> dict[str, float]:
        places, values = self._vocabulary.vector(_features(sentence))
        return dict(zip(KINDS, softmax(SHARPNESS * values @ self._weights[places]).tolist(), strict=True))

    def judge(self, passages: Passages) -> Iterator[list[Judgement]]:
        for passage, stretches in passages:
            judgements, case = [], None
            for start, end in stretches:
                sentence = passage[start:end]
                # A case holds until the paragraph names another.
                if opening := opening_case(sentence):
                    case = start + opening[0], start + opening[1]
                mentions = frozenset(key for key, cue in MENTIONS.items() if cue.search(sentence))
                judgements.append(Judgement(self.chances(sentence), mentions, case))
            yield judgements
