"""Whether this process has time for more than the guide's answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic

# More turns than this in flight, the asker's included, is a rush.
CALM_TURNS = 3
# Guide answers are so quick that even a rush has empty moments.
RUSH_SECONDS = 1.0

_counting, _extra_work = Lock(), Lock()
_in_flight = 0
_rush_until = 0.0


@contextmanager
def counted() -> Iterator[None]:
    global _in_flight, _rush_until
    with _counting:
        _in_flight += 1
        if _in_flight > CALM_TURNS:
            _rush_until = monotonic() + RUSH_SECONDS
    try:
        yield
    finally:
        with _counting:
            _in_flight -= 1


@contextmanager
def spare_capacity() -> Iterator[bool]:
    """True for one turn at a time, and for none in a rush. It never waits."""
    granted = monotonic() >= _rush_until and _extra_work.acquire(blocking=False)
    try:
        yield granted
    finally:
        if granted:
            _extra_work.release()
