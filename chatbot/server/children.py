"""Commands that run beside the server, and never longer than their parent."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

_IS_CHILD = "WENBAN_CHILD"
# For a web process to finish the requests that it has begun, and for a training to go back in the queue.
GRACE_SECONDS = 5

has_parent = threading.Event()
_needs_grace = threading.Event()
_STOPS = (signal.SIGINT, signal.SIGTERM)


def start_child(*arguments: str, listeners: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    """Keep the result: the child ends when its standard input closes, even after a kill -9 here.

    One that is handed no listening socket works in the background, at the lowest priority.
    """
    command = [sys.executable, "-m", "chatbot", *arguments]
    environment = os.environ | {_IS_CHILD: "web" if listeners else "background"}
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, pass_fds=listeners)


def interrupt_when_stopped() -> None:
    """A signal or the parent's end raises KeyboardInterrupt, and only once: Ctrl-C brings both."""

    def interrupt(*_: object) -> None:
        for stop in _STOPS:
            signal.signal(stop, signal.SIG_IGN)
        raise KeyboardInterrupt

    for stop in _STOPS:
        signal.signal(stop, interrupt)
    _needs_grace.set()


def act_as_child() -> None:
    if not (kind := os.environ.pop(_IS_CHILD, "")):
        return
    has_parent.set()
    if kind == "web":
        _needs_grace.set()
    elif hasattr(os, "nice"):
        os.nice(19)

    def wait_for_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        if _needs_grace.is_set():
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()
