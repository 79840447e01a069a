"""After a restore, `serve` and `worker` start again in place.

A process holds the secret key, and caches that go by ids and counts. None of that may outlive a restore.
"""

import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import NoReturn

import psutil

from chatbot.ops.models import Restoration
from chatbot.server.repeating import repeat

EVERY_SECONDS = 1
_LISTENER = "WENBAN_LISTENER"

log = logging.getLogger(__name__)


def after_restore(react: Callable[[], object]) -> None:
    """Once, from another thread."""
    known, noticed = list(Restoration.objects.values_list("pk", flat=True)), Event()

    def look() -> None:
        if not noticed.is_set() and Restoration.objects.exclude(pk__in=known).exists():
            noticed.set()
            log.warning("A backup was restored, so this process starts again")
            react()

    repeat("Looking for a restore", look, EVERY_SECONDS)


def start_again() -> NoReturn:
    # A fit or a training would go on for the old data, with no one to wait for it.
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            child.kill()
            child.wait()
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


@contextmanager
def served_again_after_restore(listener: socket.socket) -> Iterator[None]:
    """Ends the block as SIGTERM does. The port stays open, so visitors wait and none is refused."""
    restored = Event()

    def stop() -> None:
        restored.set()
        os.kill(os.getpid(), signal.SIGTERM)

    with listener.dup() as kept:
        after_restore(stop)
        yield
        if restored.is_set():
            kept.set_inheritable(True)
            os.environ[_LISTENER] = str(kept.fileno())
            start_again()


def inherited_listener() -> socket.socket | None:
    if not (number := os.environ.pop(_LISTENER, "")):
        return None
    listener = socket.socket(fileno=int(number))
    listener.set_inheritable(False)
    return listener
