"""What the models make of a text, before any guide is consulted."""

import re
from dataclasses import dataclass

import numpy as np

from nlp.calibration import combine
from nlp.catalogue.services import INTENTS, SECTION_INTENTS, SERVICES, TOPIC_PLACE, TOPICS
from nlp.neural.encoder import Encoder
from nlp.probability import softmax
from nlp.starter import Starter

# A further section is shown when it is this likely, beside the main one.
ALSO_ASKED = 0.3

# 迁到老公那里 does not say from where, however a model leans. Without a word that could place the
# citizen in the city, a move within it keeps only this share, and the rest goes to the move from outside.
UNPLACED_SHARE = 0.3
# Nor can a model know which districts are this city's. Where one may be named, a move from outside gives
# up this share: enough to ask back, in a guide that has a row for each.
PLACED_SHARE = 0.12
_PLACES = re.compile("[本同全一个][市城地]|市[内里]|[区县镇乡岛]|街道|集体户|挂[靠在]|人才|[已就]在")
_ELSEWHERE = re.compile("外[地省市来]|省外|市外")
_LOCAL, _FROM_OUTSIDE = np.array(
    [(TOPIC_PLACE[key], TOPIC_PLACE[one.from_outside]) for key, one in SERVICES.items() if one.from_outside]
).T


def _pass_on(chances: np.ndarray, givers: np.ndarray, takers: np.ndarray, share: float) -> None:
    chances[takers] += share * chances[givers]
    chances[givers] *= 1 - share


def _topic_chances(logits: np.ndarray, text: str) -> np.ndarray:
    chances = softmax(logits)
    elsewhere = _ELSEWHERE.search(text)
    if not _PLACES.search(text):
        _pass_on(chances, _LOCAL, _FROM_OUTSIDE, 1 if elsewhere else 1 - UNPLACED_SHARE)
    elif not elsewhere:
        _pass_on(chances, _FROM_OUTSIDE, _LOCAL, PLACED_SHARE)
    return chances


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    topics: np.ndarray
    intents: np.ndarray
    vector: np.ndarray | None = None
    # The letter, where `text` is only a phrase of it.
    whole: str = ""

    @property
    def topic(self) -> str:
        return TOPICS[self.topics.argmax()]

    @property
    def asked(self) -> list[str]:
        """The intents, main one first."""
        order = np.argsort(-self.intents)
        main, *others = (INTENTS[i] for i in order if self.intents[i] >= ALSO_ASKED * self.intents[order[0]])
        if main not in SECTION_INTENTS:
            return [main]
        return [main, *(intent for intent in others if intent in SECTION_INTENTS)]


@dataclass
class Reader:
    starter: Starter
    encoder: Encoder | None = None

    def read(self, cleaned: str) -> Reading:
        topics, intents = self.starter.logits(cleaned)
        if self.encoder is None:
            return Reading(cleaned, _topic_chances(topics, cleaned), softmax(intents))
        vector, neural_topics, neural_intents = self.encoder.run(cleaned)
        weights = self.encoder.settings
        return Reading(
            cleaned,
            _topic_chances(combine(weights["topic_weights"], [topics, neural_topics], cleaned), cleaned),
            softmax(combine(weights["intent_weights"], [intents, neural_intents], cleaned)),
            vector,
        )


def check_encoder(encoder: Encoder) -> Encoder:
    if encoder.settings["topics"] != list(TOPICS):
        raise ValueError("it was trained on another version of the catalogue")
    return encoder
