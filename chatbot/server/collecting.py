"""Keeps Python's garbage collector off what lives long.

A full collection stops every chat and page while it walks the heap: a third of a second with 20,000 rows.
"""

import gc
from time import thread_time

SLOW_SECONDS = 0.03
SWEEP_SECONDS = 300
FULL = 2


class Collector:
    """What survives a slow collection is frozen. It is still freed after use, unless it is in a cycle."""

    def __init__(self) -> None:
        self._started, self._unswept = 0.0, True

    def watch(self, phase: str, info: dict[str, int]) -> None:
        """For `gc.callbacks`."""
        if info["generation"] != FULL:
            return
        if phase == "start":
            self._started = thread_time()
        elif thread_time() - self._started > SLOW_SECONDS:
            gc.freeze()
            self._unswept = True

    def sweep(self) -> None:
        """Frees the frozen cycles that have become garbage. It walks everything, so only after a change."""
        if self._unswept:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._unswept = False


collector = Collector()
