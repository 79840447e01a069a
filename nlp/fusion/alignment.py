"""Entity alignment: block, compare the attributes that both records have, and classify."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from nlp.fusion.blocking import candidates
from nlp.fusion.classifier import LogisticRegression
from nlp.fusion.similarity import MEASURES, Measure
from nlp.fusion.texts import Texts

# Comparing is quadratic in the length, and the start of a text is enough to know it by.
LONGEST_TEXT = 300
# Pairs measured at once. All of a large guide's would take a gigabyte.
_BATCH = 10_000


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    attributes: Mapping[str, str] = field(default_factory=dict)


class Match(NamedTuple):
    one: int
    other: int
    score: float


@dataclass
class Aligner:
    """Attributes in `apart` get features of their own. The rest vary from record to record, and are averaged.

    Pairs and matches hold places in one list of records.
    """

    apart: Sequence[str] = ()
    measures: Sequence[Measure] = MEASURES
    classifier: LogisticRegression = field(default_factory=LogisticRegression)

    def fit(self, records: Sequence[Record], pairs: np.ndarray, same: Sequence[bool]) -> Self:
        self.classifier.fit(self.compare(records, pairs), same)
        return self

    def match(
        self, records: Sequence[Record], known: int = 0, also: Iterable[tuple[int, int]] = ()
    ) -> list[Match]:
        """Scores the later records against the first `known` ones, or with none known, against each other.

        The later of a pair comes first. `also` adds pairs that their names would not bring together.
        """
        if len(records) <= max(known, 1):
            return []
        texts, places = _distinct([record.name for record in records])
        vectors = texts.embeddings[places]
        pairs = candidates(vectors[known:], vectors[:known] if known else vectors) + np.array([known, 0])
        pairs = np.concatenate([pairs, np.array(list(also), np.int64).reshape(-1, 2)])
        pairs = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]])[:, ::-1], axis=0)
        if not len(pairs):
            return []
        scores = self.classifier.predict_proba(self.compare(records, pairs, (texts, places)))[:, 1]
        return list(map(Match, *pairs.T.tolist(), scores.tolist()))

    def compare(
        self, records: Sequence[Record], pairs: np.ndarray, names: tuple[Texts, np.ndarray] | None = None
    ) -> np.ndarray:
        """A row of features for each pair. `names` saves making the vectors that blocking has made."""
        texts, places = names or _distinct([record.name for record in records])
        features = [self._measure(texts, places[pairs])]
        total, count = np.zeros_like(features[0]), np.zeros((len(pairs), 1))
        for key in dict.fromkeys([*self.apart, *(key for record in records for key in record.attributes)]):
            values = [record.attributes.get(key, "") for record in records]
            common = np.array(list(map(bool, values)))[pairs].all(axis=1)
            measured = np.zeros_like(total)
            if common.any():
                texts, places = _distinct(values)
                measured[common] = self._measure(texts, places[pairs[common]])
            if key in self.apart:
                features += [measured, common]
            else:
                total, count = total + measured, count + common[:, None]
        return np.column_stack([*features, total / np.maximum(count, 1), count > 0])

    def _measure(self, texts: Texts, pairs: np.ndarray) -> np.ndarray:
        batches = (pairs[start : start + _BATCH].T for start in range(0, len(pairs), _BATCH))
        measured = [
            np.column_stack([measure(texts, *batch) for measure in self.measures]) for batch in batches
        ]
        return np.concatenate(measured, dtype=np.float32)


def _distinct(texts: Iterable[str]) -> tuple[Texts, np.ndarray]:
    """Each text once, and where each of those given is among them."""
    place_of: dict[str, int] = {}
    places = np.array([place_of.setdefault(text[:LONGEST_TEXT], len(place_of)) for text in texts])
    return Texts(list(place_of)), places


def unrivalled(matches: Iterable[Match], margin: float = 0) -> list[Match]:
    """Where a record has at most one counterpart: the matches that lead all others of both their records."""
    ranked = sorted(matches, key=lambda match: -match.score)
    of_one, of_other = defaultdict(list), defaultdict(list)
    for match in ranked:
        of_one[match.one].append(match)
        of_other[match.other].append(match)
    return [
        match
        for match in ranked
        if all(
            rival is match or rival.score <= match.score - margin
            for rival in of_one[match.one][:2] + of_other[match.other][:2]
        )
    ]
