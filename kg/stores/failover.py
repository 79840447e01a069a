"""Two stores of one version: the second answers whenever the first cannot."""

import logging
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Generic, TypeVar

from kg.stores.protocol import GraphStore, Parameter

PATIENCE_SECONDS = 0.15

First = TypeVar("First", bound=GraphStore)

log = logging.getLogger(__name__)


class FailoverStore(Generic[First]):
    def __init__(self, first: First, second: GraphStore) -> None:
        self.version = second.version
        self.first, self._second = first, second
        # Cleared by a failure. Whoever mends the first store sets it again, so no citizen waits for a retry.
        self.uses_first = True

    def query(self, cypher: str, **parameters: Parameter) -> list[list[Any]]:
        if self.uses_first:
            outcome = self._ask_first(cypher, parameters)
            if not isinstance(outcome, Exception):
                return outcome
            self.uses_first = False
            # Not its message, which may quote a parameter.
            log.warning("The embedded graph takes over for now, after a %s", type(outcome).__name__)
        return self._second.query(cypher, **parameters)

    def _ask_first(self, cypher: str, parameters: dict[str, Parameter]) -> list[list[Any]] | Exception:
        """In a thread that can be left behind: the driver has no time limit for a server that hangs."""
        outcomes: SimpleQueue[list[list[Any]] | Exception] = SimpleQueue()

        def ask() -> None:
            try:
                outcomes.put(self.first.query(cypher, **parameters))
            except Exception as error:
                outcomes.put(error)

        Thread(target=ask, daemon=True).start()
        with suppress(Empty):
            return outcomes.get(timeout=PATIENCE_SECONDS)
        return TimeoutError()
