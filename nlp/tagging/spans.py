"""Spans of a text, and their BIO tags: 0 is outside, and kind k begins with 2k+1 and goes on with 2k+2."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

FORBIDDEN = -1e4

Stretch = tuple[int, int]


class Span(NamedTuple):
    start: int
    end: int
    kind: str


class Tagged(NamedTuple):
    text: str
    spans: Sequence[Span]


def to_tags(length: int, spans: Iterable[Span], kinds: Sequence[str]) -> list[int]:
    """Of spans that overlap, the longest stays."""
    tags = [0] * length
    for start, end, kind in sorted(spans, key=lambda span: span.start - span.end):
        if start < end and not any(tags[start:end]):
            begin = 2 * kinds.index(kind) + 1
            tags[start:end] = [begin] + [begin + 1] * (end - start - 1)
    return tags


def to_spans(tags: Sequence[int], kinds: Sequence[str]) -> list[Span]:
    spans: list[Span] = []
    for place, tag in enumerate(tags):
        if tag % 2:
            spans.append(Span(place, place + 1, kinds[tag // 2]))
        elif tag:
            spans[-1] = spans[-1]._replace(end=place + 1)
    return spans


def allowed_steps(kinds: int) -> np.ndarray:
    """From tag, to tag: a span goes on only from its own beginning or inside."""
    before, after = np.indices((2 * kinds + 1,) * 2)
    return (after == 0) | (after % 2 == 1) | (before == after) | (before == after - 1)


def viterbi(emissions: np.ndarray, first: np.ndarray, steps: np.ndarray, last: np.ndarray) -> list[int]:
    """The CRF's best path, in NumPy because it is served without torch."""
    scores, came_from = first + emissions[0], []
    for emission in emissions[1:]:
        through = scores[:, None] + steps
        came_from.append(through.argmax(0))
        scores = through.max(0) + emission
    path = [int((scores + last).argmax())]
    for sources in reversed(came_from):
        path.append(int(sources[path[-1]]))
    return path[::-1]
