"""A source text in runs, each with what it is marked as."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from kg.prose.document import Stretch

UNUSED = "unused"


def runs(text: str, marks: Mapping[str, Sequence[Stretch]]) -> list[tuple[str, str]]:
    """A run's marks are joined by spaces: one sentence may be in two cells."""
    changes: dict[int, Counter[str]] = defaultdict(Counter)
    for name, stretches in marks.items():
        for start, end in stretches:
            changes[start][name] += 1
            changes[end][name] -= 1
    result, current = [], Counter[str]()
    for start, end in pairwise(sorted({0, *changes, len(text)})):
        current.update(changes[start])
        result.append((text[start:end], " ".join(sorted(+current))))
    return result
