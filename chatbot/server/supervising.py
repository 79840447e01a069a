"""Starts a child again whenever it ends."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from chatbot.server.children import start_child

LOOK_SECONDS = 0.25
# A child that keeps failing at its start, as while the database is down, is tried less and less often.
LONGEST_PAUSE = 8
SETTLED_SECONDS = 30

log = logging.getLogger(__name__)


@contextmanager
def kept_running(*arguments: str, listeners: Sequence[int] = ()) -> Iterator[None]:
    stopping = Event()

    def run_once() -> None:
        with start_child(*arguments, listeners=listeners) as child:
            while not stopping.wait(LOOK_SECONDS):
                if child.poll() is not None:
                    log.error(
                        "`wenban %s` ended with code %s, and is started again", arguments[0], child.poll()
                    )
                    return

    def keep() -> None:
        pause = 0.0
        while not stopping.wait(pause):
            started = monotonic()
            try:
                run_once()
            except OSError:
                log.exception("`wenban %s` could not be started", arguments[0])
            pause = 0 if monotonic() > started + SETTLED_SECONDS else min(2 * pause or 0.5, LONGEST_PAUSE)

    (keeper := Thread(target=keep, name=f"keeping {arguments[0]}", daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
