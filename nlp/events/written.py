"""The model-written, model-labelled sentences of `letters.txt`."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from nlp.events.event import Event, Sentence
from nlp.tagging.spans import Span

ROLES = {"T": "Time", "L": "Location", "P": "Participant", "O": "Object"}
_PIECE = re.compile(r"\{(?P<trigger>.+?)\}|\[(?P<role>[TLPO]) (?P<argument>.+?)\]|[^{\[]+")


def written_sentences() -> list[Sentence]:
    sentences, kind = [], ""
    for line in Path(__file__).with_name("letters.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            kind = line[2:]
        elif line and not line.startswith("#"):
            sentences.append(_sentence(line, kind))
    return sentences


def with_run_ons(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Citizens join clause after clause with commas. These teach which clause an argument stays in."""
    chance, run_ons = random.Random(0), []
    for first in [sentence for sentence in sentences if sentence.events] * 2:
        fitting = [each for each in sentences if all(e.type == first.events[0].type for e in each.events)]
        text, events = "", []
        for part in [first, *chance.choices(fitting, k=chance.randint(1, 3))][:: chance.choice((1, -1))]:
            events += [event.shifted(len(text)) for event in part.events]
            text += part.text.rstrip("。？！：") + "，"
        run_ons.append(Sentence(text[:-1] + chance.choice("。？"), events))
    return [*sentences, *run_ons]


def _sentence(line: str, kind: str) -> Sentence:
    text, events = "", []
    for stretch in line.split("|"):
        triggers, arguments = [], []
        for piece in _PIECE.finditer(stretch):
            start, text = len(text), text + (piece["trigger"] or piece["argument"] or piece[0])
            if piece["trigger"]:
                triggers.append(Span(start, len(text), kind))
            elif piece["role"]:
                arguments.append(Span(start, len(text), ROLES[piece["role"]]))
        events += [Event(trigger, tuple(arguments)) for trigger in triggers]
    return Sentence(text, events)
