"""Splits a reply into sentences, which the retriever calls comments."""

import re
from itertools import pairwise

# Characters. A shorter piece says too little to be matched alone; a longer one is cut at a pause.
SHORTEST = 8
LONGEST = 120

# A web address or a time is never cut.
_END = re.compile(r"(?:[。！？\n]|[!?](?![a-zA-Z])|(?<=[一-鿿])\.(?![\da-zA-Z]))[。！？!?\s”’」』）)]*")
# A list runs on as one sentence while it fits: an item means little without its heading.
_PAUSES = [
    re.compile(r"[；;]\s*|(?<=[一-鿿）) ])(?=\d{1,2}[、．]|[（(][\d一二三四五六七八九十]{1,2}[）)])"),
    re.compile(r"(?:，|[,：:](?![\d/]))\s*"),
    re.compile(r"[、\s]+"),
]


def sentence_spans(reply: str) -> list[tuple[int, int]]:
    """Offsets in code points. The spans are in order, and leave out nothing but white space."""
    cuts = [0]
    for end in (*(found.end() for found in _END.finditer(reply)), len(reply)):
        if _size(reply[cuts[-1] : end]) >= SHORTEST:
            while end - cuts[-1] > LONGEST:
                cuts.append(_last_pause(reply, cuts[-1], end))
            cuts.append(end)
    # A short tail, such as a thank-you, joins the sentence before it.
    cuts[max(len(cuts) - 1, 1) :] = [len(reply)]
    spans = (_trimmed(reply, start, end) for start, end in pairwise(cuts))
    return [(start, end) for start, end in spans if start < end]


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def _last_pause(reply: str, start: int, end: int) -> int:
    first, last = start + 3 * SHORTEST, min(start + LONGEST, end - SHORTEST)
    for pause in _PAUSES:
        if found := list(pause.finditer(reply, first, last)):
            return found[-1].end()
    return last


def _trimmed(reply: str, start: int, end: int) -> tuple[int, int]:
    text = reply[start:end]
    return end - len(text.lstrip()), start + len(text.rstrip())
