"""How far long work has got. The work reports, and the page or terminal that started it listens."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
# Hears a stage, and the share of it that is done, if that is known.
Listener = Callable[[str, float | None], object]

QUIET_SECONDS = 0.25

_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


@contextmanager
def heard_by(listener: Listener) -> Iterator[None]:
    """It hears each stage of this thread, and a few shares a second. It may raise to stop the work."""
    last_stage, due = "", 0.0

    def now_and_then(stage: str, share: float | None) -> None:
        nonlocal last_stage, due
        if stage != last_stage or share == 1 or monotonic() >= due:
            last_stage, due = stage, monotonic() + QUIET_SECONDS
            listener(stage, share)

    token = _listeners.set((now_and_then, *_listeners.get()))
    try:
        yield
    finally:
        _listeners.reset(token)


def report(stage: str, share: float | None = None) -> None:
    for listener in _listeners.get():
        listener(stage, share)


def tracked(stage: str, items: Collection[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(stage, done / len(items))
        yield item
