"""The starter: linear models of topic and intent, which fit in seconds and need no download."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from nlp.calibration import Weights, combine, fit_weights
from nlp.examples import Example, catalogue_examples, intent_targets
from nlp.linear import regress
from nlp.probability import softmax
from nlp.text.cleaning import asking_words
from nlp.text.grams import Vocabulary, grams
from nlp.text.sounds import sound
from nlp.text.synonyms import standardise

EPOCHS = 6
LEARNING_RATE = 1.5
LABEL_WEIGHT = 2.0
# Chosen on the public training questions, for about two wrong answers in a hundred.
WRITTEN_TO_REAL = (1.3, 0.92)
# An intent shows in a few common words, which rarity and a long story must not drown.
INTENT_LENGTH_POWER = 0.25
INTENT_SCALE = 0.3


def features(text: str) -> set[str]:
    found = grams(f"^{standardise(text)}$", 3)
    # Pairs of sounds survive a misheard character.
    found.update(map(" ".join, pairwise(map(sound, text))))
    found.add(f"length {min(len(text) // 8, 5)}")
    found.update(f"ask {words}" for words in asking_words(text) or ["nothing"])
    return found


def _intent_value(count: np.ndarray | int) -> np.ndarray:
    return INTENT_SCALE / np.maximum(count, 1) ** INTENT_LENGTH_POWER


@dataclass
class Starter:
    vocabulary: Vocabulary
    topics: np.ndarray
    intents: np.ndarray
    scale: Weights = field(default_factory=lambda: [[1.0], [1.0]])

    def logits(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """Of topics and of intents, for a cleaned text."""
        places, values = self.vocabulary.vector(features(text))
        topics = combine(self.scale, [values @ self.topics[places]], text)
        return topics, self.intents[places].sum(0) * _intent_value(len(places))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            names = np.array(list(self.vocabulary.places))
            np.savez(
                file,
                grams=names,
                idf=self.vocabulary.idf,
                topics=self.topics,
                intents=self.intents,
                scale=self.scale,
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            vocabulary = Vocabulary.of(file["grams"], file["idf"])
            return cls(vocabulary, file["topics"], file["intents"], file["scale"].tolist())


class StarterFitter:
    def __init__(self, examples: Sequence[Example]) -> None:
        # Interned, or two million copies of the same few grams would double the memory.
        documents = [list(map(sys.intern, features(example.text))) for example in examples]
        self._examples = examples
        self._vocabulary = Vocabulary.fit(documents, min_count=3)
        self._inputs = self._vocabulary.matrix(documents)
        self._held_out = np.array([example.held_out for example in examples])
        self._importance = np.array([[LABEL_WEIGHT if e.labelled else 1] for e in examples], np.float32)

    def trial(self) -> Starter:
        """Fitted without the held-out examples, and scaled on them."""
        starter = self._fit(np.flatnonzero(~self._held_out))
        held_out = [example for example in self._examples if example.held_out]
        logits = self._inputs[self._held_out] @ starter.topics
        starter.scale = fit_weights(
            [logits], np.stack([example.topics for example in held_out]), held_out, WRITTEN_TO_REAL
        )
        return starter

    def final(self) -> Starter:
        """Fitted on everything, with the trial's scale."""
        with ThreadPoolExecutor(1) as beside:
            trial = beside.submit(self.trial)
            return replace(self._fit(np.arange(len(self._examples))), scale=trial.result().scale)

    def _fit(self, places: np.ndarray) -> Starter:
        topics, intents = np.stack([e.topics for e in self._examples]), intent_targets(self._examples)

        def topic_errors(predicted: np.ndarray, batch: np.ndarray) -> np.ndarray:
            explained = predicted * topics[batch]
            return predicted - explained / (explained.sum(axis=1, keepdims=True) + 1e-30)

        counts = np.diff(self._inputs.indptr)
        flat = self._inputs.copy()
        flat.data = np.repeat(_intent_value(counts), counts).astype(np.float32)
        with_intent = places[intents[places].any(axis=1)]
        return Starter(
            self._vocabulary,
            self._regress(self._inputs, places, topics.shape[1], topic_errors),
            self._regress(
                flat, with_intent, intents.shape[1], lambda predicted, batch: predicted - intents[batch]
            ),
        )

    def _regress(
        self,
        inputs: csr_array,
        places: np.ndarray,
        classes: int,
        errors: Callable[[np.ndarray, np.ndarray], np.ndarray],
    ) -> np.ndarray:
        def weighted(logits: np.ndarray, batch: np.ndarray) -> np.ndarray:
            return errors(softmax(logits), batch) * self._importance[batch]

        return regress(inputs, places, classes, weighted, EPOCHS, LEARNING_RATE)


def write_starter(labelled: Sequence[Example], path: Path) -> None:
    StarterFitter([*catalogue_examples(), *labelled]).final().save(path)
