"""The event extractor as it is served: ONNX Runtime, without torch."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from nlp.events.event import Event
from nlp.events.inputs import sentence_inputs, sentences_of, trigger_inputs
from nlp.neural.runtime import Runtime
from nlp.tagging.pieces import Pieces
from nlp.tagging.spans import FORBIDDEN, Span, allowed_steps, to_spans, viterbi

TRIGGERS_FILE = "event_triggers.onnx"
ROLES_FILE = "event_roles.onnx"
TOKENIZER_FILE = "event_tokenizer.json"
KINDS_FILE = "event_kinds.json"
TRIGGER = "trigger"


class Kinds(NamedTuple):
    types: list[str]
    roles: list[str]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self._asdict()))


class Reading(NamedTuple):
    # Their spans are places in the whole text.
    events: list[Event]
    # The mean of the encoder's states, which the same pass gives for nothing.
    meaning: np.ndarray


class Extractor:
    def __init__(self, folder: Path) -> None:
        self._triggers, self._roles = Runtime(folder / TRIGGERS_FILE), Runtime(folder / ROLES_FILE)
        tokenizer = folder / TOKENIZER_FILE
        self._pieces = Pieces(Tokenizer.from_file(str(tokenizer))) if tokenizer.exists() else None
        self.kinds = Kinds(**json.loads((folder / KINDS_FILE).read_text()))

    def read(self, text: str) -> Reading:
        """Of a text of any length, a sentence at a time."""
        events, meanings, lengths = [], [], []
        for start, sentence in list(sentences_of(text)) or [(0, "。")]:
            found, meaning = self.read_sentence(sentence)
            events += [event.shifted(start) for event in found if sentence != "。"]
            meanings.append(meaning)
            lengths.append(len(sentence))
        return Reading(events, np.average(meanings, 0, lengths).astype(np.float32))

    def read_sentence(self, sentence: str) -> Reading:
        tags, states, meaning = self._triggers.run(**sentence_inputs(sentence, self._pieces))
        if not (triggers := _best_spans(tags[0], [TRIGGER])):
            return Reading([], meaning[0])
        types, roles = self._roles.run(**trigger_inputs(states, meaning, triggers))
        events = [
            Event(Span(start, end, self.kinds.types[kind]), tuple(_best_spans(its, self.kinds.roles)))
            for (start, end, _), kind, its in zip(triggers, types.argmax(1), roles, strict=True)
        ]
        return Reading(events, meaning[0])


def _best_spans(logits: np.ndarray, kinds: list[str]) -> list[Span]:
    steps = np.where(allowed_steps(len(kinds)), 0, FORBIDDEN)
    return to_spans(viterbi(logits, steps[0], steps, np.zeros(len(steps))), kinds)
