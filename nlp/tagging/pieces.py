"""Tokens that keep to given boundaries, so that every prediction is a place in the text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from tokenizers import Tokenizer

# Chinese BERT has no tokens for these, and quotation marks are where names end.
_KNOWN_MARKS = str.maketrans("“”‘’—…", "「」『』-.")
_SENTENCE_END = re.compile(r"(?s).*[。；;！？\n]")


class Pieces:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.first, self.last = tokenizer.encode("").ids
        self._tokenizer = tokenizer
        self.of = lru_cache(50_000)(self._encode)

    def _encode(self, unit: str) -> list[int]:
        """Never empty: a space or a line break reads as the separator."""
        plain = unicodedata.normalize("NFKC", unit.translate(_KNOWN_MARKS))
        # Chinese BERT has no capitals either, and does not lower them itself.
        plain = plain if self._tokenizer.token_to_id("A") else plain.lower()
        return self._tokenizer.encode(plain, add_special_tokens=False).ids or [self.last]

    def by_character(self, text: str) -> list[int]:
        return [self.first, *(self.of(character)[-1] for character in text), self.last]


def windows(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """A text in stretches that a model can read, cut after a sentence where there is one."""
    start = 0
    while len(text) - start > longest:
        sentences = _SENTENCE_END.match(text, start, start + longest)
        end = sentences.end() if sentences else start + longest
        yield start, end
        start = end
    if start < len(text):
        yield start, len(text)
