"""The relation classifier as it is served: it reads two entities and their text, and names their relation."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from nlp.neural.encoder import shorten
from nlp.neural.folder import load_model
from nlp.probability import softmax

NO_RELATION = ""
ENTITY_TOKENS = 24


class Pair(NamedTuple):
    subject: str
    object: str
    text: str


def pair_ids(tokenizer: Tokenizer, pair: Pair) -> list[int]:
    subject, target, text = (tokenizer.encode(part).ids for part in pair)
    separator = text[-1]
    entities = [*subject[:-1][:ENTITY_TOKENS], separator, *target[1:-1][:ENTITY_TOKENS], separator]
    return [*entities, *shorten(text[1:])]


class RelationClassifier:
    def __init__(self, folder: Path) -> None:
        self._runtime, self._tokenizer, settings = load_model(folder)
        self.relations: list[str] = settings["relations"]

    def chances(self, pair: Pair) -> dict[str, float]:
        [[logits]] = self._runtime.run(ids=np.array([pair_ids(self._tokenizer, pair)]))
        return dict(zip(self.relations, softmax(logits).tolist(), strict=True))
