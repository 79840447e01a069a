"""The one costly step: a letter's pass through the event extractor."""

from typing import NamedTuple

import numpy as np

from nlp.events.extractor import Extractor
from nlp.routing.requests import Request
from nlp.text.cleaning import normalise

# Bounds the time that a letter takes. Its characters count further than the extractor reads.
READ_CHARACTERS = 200
COUNTED_CHARACTERS = 1000
TRIGGER, TYPE = "Trigger", "EventType"

Entity = tuple[str, str]  # TRIGGER, TYPE or a role; and a name


class Read(NamedTuple):
    board: str
    title: str
    # With the title.
    text: str
    meaning: np.ndarray
    entities: list[Entity]


def read_request(extractor: Extractor, request: Request) -> Read:
    # Line by line, since normalising would run the title into the text.
    text = "\n".join(map(normalise, request.question[:COUNTED_CHARACTERS].splitlines()))
    events, meaning = extractor.read(text[:READ_CHARACTERS])
    entities = []
    for event in events:
        entities += [(TRIGGER, text[event.trigger.start : event.trigger.end]), (TYPE, event.type)]
        entities += [(role, text[start:end]) for start, end, role in event.arguments]
    return Read(request.board, normalise(request.title), text, meaning, list(dict.fromkeys(entities)))
