"""Keeps what a process holds in memory in step with the database, with no thread of its own."""

from collections.abc import Callable
from threading import Lock
from time import monotonic

# How long a process may lag behind another's change.
CHECK_SECONDS = 1.0


class Poll:
    def __init__(self, refresh: Callable[[], object]) -> None:
        self._refresh, self._refreshing, self._next_check = refresh, Lock(), 0.0

    def run_if_due(self) -> None:
        """While one thread refreshes, the others go on with what they had. Only at first do they wait."""
        if monotonic() >= self._next_check and self._refreshing.acquire(blocking=not self._next_check):
            try:
                self._refresh()
                self._next_check = monotonic() + CHECK_SECONDS
            finally:
                self._refreshing.release()

    def reset(self) -> None:
        self._next_check = 0.0
