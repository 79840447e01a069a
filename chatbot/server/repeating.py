import logging
import time
from collections.abc import Callable
from threading import Thread

from django.db import connection

log = logging.getLogger(__name__)


def repeat(name: str, work: Callable[[], object], every_seconds: float) -> None:
    """In a thread, for as long as the process lives. A failure is logged and tried again next time."""

    def loop() -> None:
        failing = False
        while True:
            try:
                work()
                failing = False
            except Exception:
                # Once for each outage, or a service that is down would fill the log.
                if not failing:
                    log.exception("%s failed; trying again until it works", name)
                failing = True
                connection.close()
            time.sleep(every_seconds)

    Thread(target=loop, name=name, daemon=True).start()
