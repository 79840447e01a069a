"""Linear models of which services a row is about, and whether it is for all who ask. They fit in seconds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from nlp.catalogue.entries import Entry
from nlp.catalogue.row_features import SCOPE_VIEWS, SUBJECT_VIEWS
from nlp.catalogue.services import SERVICES
from nlp.catalogue.written_rows import WrittenRow, official_rows, written_rows
from nlp.linear import fit_logistic, regress
from nlp.probability import sigmoids, softmax
from nlp.text.grams import Vocabulary

EPOCHS = 10
LEARNING_RATE = 3.0
# A row is about hardly any of the services.
BIAS = -5.0
SCOPE_PENALTY = 0.1

Views = Sequence[tuple[Callable[[Any], set[str]], float]]


def _inputs(views: Views, words: Sequence[Vocabulary], things: Sequence[object]) -> csr_array:
    pairs = zip(views, words, strict=True)
    return hstack([weight * known.matrix(map(view, things)) for (view, weight), known in pairs], "csr")


def _fit_inputs(views: Views, things: Sequence[object]) -> tuple[list[Vocabulary], csr_array]:
    words, parts = [], []
    for view, weight in views:
        documents = list(map(view, things))
        words.append(Vocabulary.fit(documents, min_count=2))
        parts.append(weight * words[-1].matrix(documents))
    return words, hstack(parts, "csr")


def _heads(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return logits[:, : len(SERVICES)] + BIAS, logits[:, len(SERVICES) :]


def _fit_subjects(rows: Sequence[WrittenRow]) -> tuple[list[Vocabulary], np.ndarray]:
    words, inputs = _fit_inputs(SUBJECT_VIEWS, [row.entry for row in rows])
    about = np.array([[key in row.services for key in SERVICES] for row in rows])
    main = np.c_[about, ~about.any(axis=1)]
    targets = np.hstack([about, main / main.sum(axis=1, keepdims=True)], dtype=np.float32)

    def errors(logits: np.ndarray, batch: np.ndarray) -> np.ndarray:
        each, one = _heads(logits)
        return np.hstack([sigmoids(each), softmax(one)]) - targets[batch]

    return words, regress(inputs, np.arange(len(rows)), targets.shape[1], errors, EPOCHS, LEARNING_RATE)


def _fit_scopes(rows: Sequence[WrittenRow]) -> tuple[list[Vocabulary], np.ndarray]:
    labelled = [
        ((row.entry, key), whole)
        for row in rows
        for key, whole in row.services.items()
        if row.guide and SERVICES[key].household
    ]
    words, inputs = _fit_inputs(SCOPE_VIEWS, [pair for pair, _ in labelled])
    return words, fit_logistic(inputs, np.array([whole for _, whole in labelled]), SCOPE_PENALTY)


@dataclass(frozen=True)
class RowModel:
    subject_words: list[Vocabulary]
    subject_weights: np.ndarray
    scope_words: list[Vocabulary]
    scope_weights: np.ndarray

    def subjects(self, entries: Sequence[Entry]) -> tuple[np.ndarray, np.ndarray]:
        """Logits by entry and service: that it is one of the row's, and that it is the row's only one.

        The second has one more column, for none.
        """
        return _heads(_inputs(SUBJECT_VIEWS, self.subject_words, entries) @ self.subject_weights)

    def scopes(self, pairs: Sequence[tuple[Entry, str]]) -> np.ndarray:
        """The chance that each row is for all who ask about the service beside it."""
        inputs = _inputs(SCOPE_VIEWS, self.scope_words, pairs)
        return sigmoids(inputs @ self.scope_weights[:-1] + self.scope_weights[-1])

    @classmethod
    def fit(cls, rows: Sequence[WrittenRow]) -> Self:
        return cls(*_fit_subjects(rows), *_fit_scopes(rows))

    def save(self, path: Path) -> None:
        words = [*self.subject_words, *self.scope_words]
        arrays = [array for known in words for array in (list(known.places), known.idf)]
        with path.open("wb") as file:
            np.savez(file, self.subject_weights, self.scope_weights, *arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            subject_weights, scope_weights, *arrays = file.values()
        words, split = list(map(Vocabulary.of, arrays[::2], arrays[1::2])), len(SUBJECT_VIEWS)
        return cls(words[:split], subject_weights, words[split:], scope_weights)


def write_row_model(path: Path) -> None:
    RowModel.fit([*written_rows(), *official_rows()]).save(path)
