"""Counts uses by the minute. A request only touches memory: a thread adds to the shared cache behind it."""

import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from time import time

from django.core.cache import BaseCache

WINDOW_SECONDS = 60
# A process reports a key each time it has used this much of the limit, so quiet keys never reach the cache.
# Each process may overrun a shared limit by as much.
REPORTED_SHARE = 0.1
MAX_KEYS = 100_000

logger = logging.getLogger(__name__)


def seconds_left() -> int:
    return WINDOW_SECONDS - int(time()) % WINDOW_SECONDS


@dataclass(slots=True)
class _Count:
    total: int = 0
    unreported: int = 0
    reporting: bool = False


class Counters:
    def __init__(self, shared: BaseCache | None = None) -> None:
        self._shared = shared
        self._reporter = ThreadPoolExecutor(1, "rate-limits")
        self._lock = Lock()
        self._counts: dict[str, _Count] = {}
        self._window = 0
        self._cut_off = False

    def admit(self, limits: Mapping[str, int]) -> bool:
        """Count one use of every key, or of none if any has reached its limit."""
        window = int(time()) // WINDOW_SECONDS
        with self._lock:
            if window != self._window or len(self._counts) > MAX_KEYS:
                self._window, self._counts, self._cut_off = window, {}, False
            counts = self._counts
            if any(key in counts and counts[key].total >= limit for key, limit in limits.items()):
                return False
            for key, limit in limits.items():
                count = counts.setdefault(key, _Count())
                count.total += 1
                count.unreported += 1
                if self._shared and not count.reporting and count.unreported >= limit * REPORTED_SHARE:
                    count.reporting = True
                    self._reporter.submit(self._report, self._shared, f"rate:{window}:{key}", count)
        return True

    def _report(self, shared: BaseCache, name: str, count: _Count) -> None:
        with self._lock:
            if self._cut_off:
                return
            uses, count.unreported = count.unreported, 0
        try:
            total = uses if shared.add(name, uses, 2 * WINDOW_SECONDS) else int(shared.incr(name, uses))
        except Exception as error:
            self._cut_off = True
            logger.warning("The cache failed, so this process counts alone for a minute: %r", error)
            return
        with self._lock:
            count.total, count.reporting = max(count.total, total + count.unreported), False
