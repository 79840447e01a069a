"""Labelled questions as a way to entries: what staff said of a question holds for one very like it."""

from collections.abc import Sequence

import numpy as np

from nlp.matching.labels import Label
from nlp.matching.wording import TextIndex
from nlp.starter import Starter
from nlp.text.cleaning import asking_words, clean

# A label gives its intents too, to a question this similar that asks in the same words.
SAME_QUESTION_AT = 0.8


def _heard(text: str, starter: Starter) -> tuple[str, int]:
    cleaned = clean(text)
    return cleaned, int(starter.logits(cleaned)[0].argmax())


class Precedents:
    def __init__(
        self,
        labels: Sequence[Label],
        size: int,
        starter: Starter | None,
        vectors: np.ndarray | None,
        earlier: "Precedents | None" = None,
    ) -> None:
        """Staff wait for this at each label, so what the `earlier` ones read of a text is taken over."""
        self.labels, self.vectors = labels, vectors
        self.real = sum(not label.generated for label in labels)
        self._starter: Starter | None = starter
        known = earlier._read if earlier and earlier._starter is starter else {}
        # By text: its cleaned form and its topic.
        self._read: dict[str, tuple[str, int]] = {
            label.text: known.get(label.text) or _heard(label.text, starter) for label in labels if starter
        }
        self._cleaned = [self._read[label.text][0] for label in labels]
        self.words: TextIndex = TextIndex(self._cleaned, earlier.words if earlier and labels else None)
        self.topics = np.array([self._read[label.text][1] for label in labels], np.intp)
        self._size = size
        pairs = [(place, entry) for place, label in enumerate(labels) for entry in label.entries]
        self._label_of, self._entry_of = np.array(pairs, np.intp).reshape(-1, 2).T
        self._shares = np.array([1 / len(labels[place].entries) for place, _ in pairs])
        self._answered = np.array([bool(label.entries) for label in labels], bool)

    def spread(self, chances: np.ndarray) -> np.ndarray:
        """From each label's chance to each entry's."""
        return np.bincount(self._entry_of, chances[self._label_of] * self._shares, self._size)

    def intents_for(self, cleaned: str, similarities: np.ndarray) -> tuple[str, ...]:
        """Similarity goes by the subject alone, so the asking words are compared here."""
        close = np.flatnonzero(similarities >= SAME_QUESTION_AT)
        for place in close[np.argsort(-similarities[close], kind="stable")]:
            if asking_words(self._cleaned[place]) == asking_words(cleaned):
                return self.labels[place].intents
        return ()

    def nearest_answered(self, similarities: np.ndarray) -> tuple[tuple[int, ...], float]:
        if not self._answered.any():
            return (), 0.0
        nearest = int(np.where(self._answered, similarities, -1).argmax())
        return self.labels[nearest].entries, float(similarities[nearest])
