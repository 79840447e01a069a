"""Runs due operations in threads of any one web process, where training cannot hold them up."""

import logging
from threading import Thread

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from chatbot.guides.background.operations import run
from chatbot.guides.models import Operation
from chatbot.locks import lock
from chatbot.memory import give_back_memory
from chatbot.server.repeating import repeat

# Two lanes, so that a rollback does not queue behind someone's preview.
LANES = {
    "pointer": (Operation.Kind.PUBLISH, Operation.Kind.ROLL_BACK, Operation.Kind.REMOVE),
    "drafts": (Operation.Kind.READ, Operation.Kind.CHECK),
}
POLL_SECONDS = 2

log = logging.getLogger(__name__)


def due(lane: str) -> QuerySet[Operation]:
    unfinished = Operation.objects.filter(kind__in=LANES[lane], state__in=Operation.UNFINISHED)
    return unfinished.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def drain(lane: str) -> None:
    """The lock dies with its process. So whoever gets it knows that a running operation was cut short."""
    with lock(lane, wait=False) as taken:
        while taken and (operation := due(lane).first()):
            run(operation)
            give_back_memory()


def wake() -> None:
    for lane in LANES:
        if due(lane).exists():
            Thread(target=_drain_and_close, args=[lane], name=f"guides-{lane}", daemon=True).start()


def _drain_and_close(lane: str) -> None:
    try:
        drain(lane)
    except Exception as error:
        log.warning("Work on guides must wait: %r", error)
    finally:
        connection.close()


def start_scheduler() -> None:
    """Publishes drafts on their dates, and resumes what the last process left unfinished."""
    repeat("Reading the schedule", wake, POLL_SECONDS)
