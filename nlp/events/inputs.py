"""What the networks read of a sentence, the same in training and in serving."""

import re
import zlib
from collections.abc import Iterator, Sequence

import numpy as np
import rjieba

from nlp.tagging.pieces import Pieces, windows
from nlp.tagging.spans import Span

LONGEST_SENTENCE = 200
# Characters and parts of speech are hashed, so a model needs no vocabulary of its own.
CHARACTERS = 8191
PARTS_OF_SPEECH = 251
WORD_PLACES = 4
# Characters further than this from a trigger all look equally far.
REACH = 40

_SENTENCE = re.compile(r"[^。！？!?\s][^。！？!?\n]*[。！？!?]?")


def sentences_of(text: str) -> Iterator[tuple[int, str]]:
    """Each with its place in the text."""
    for found in _SENTENCE.finditer(text):
        for start, end in windows(found[0], LONGEST_SENTENCE):
            yield found.start() + start, found[0][start:end]


def sentence_inputs(text: str, pieces: Pieces | None) -> dict[str, np.ndarray]:
    """For each character: the encoder's token, itself, and its word's part of speech with its place there."""
    words = [
        zlib.crc32(part.encode()) % PARTS_OF_SPEECH * WORD_PLACES + (at == 0) + 2 * (at == len(word) - 1)
        for word, part in rjieba.tag(text)
        for at in range(len(word))
    ]
    return {
        "ids": np.array([pieces.by_character(text) if pieces else [0]], np.int64),
        "characters": np.array([[ord(character) % CHARACTERS for character in text]], np.int64),
        "words": np.array([words], np.int64),
    }


def distances(length: int, triggers: Sequence[Span]) -> np.ndarray:
    """For each trigger, how far each character is from it. REACH stands for the trigger itself."""
    places = np.arange(length, dtype=np.int64)
    away = [places - places.clip(trigger.start, trigger.end - 1) for trigger in triggers]
    return np.stack(away).clip(-REACH, REACH) + REACH


def trigger_inputs(
    states: np.ndarray, meaning: np.ndarray, triggers: Sequence[Span]
) -> dict[str, np.ndarray]:
    """A row for each trigger of one sentence."""
    return {
        "states": states.repeat(len(triggers), 0),
        "meaning": meaning.repeat(len(triggers), 0),
        "distances": distances(states.shape[1], triggers),
    }
