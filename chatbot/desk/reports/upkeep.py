"""Counts new turns and deletes old ones, a little at a time."""

import time
from collections.abc import Callable

from chatbot.database import without_waiting_for_disk
from chatbot.desk.reports.counting import count_batch
from chatbot.desk.reports.retention import delete_batch
from chatbot.desk.tickets.retention import delete_settled_tickets
from chatbot.server.repeating import repeat

EVERY_SECONDS = 30
# SQLite has one writer. Resting this many times as long as a batch took leaves it free for the chat.
REST = 4


def tidy_up() -> tuple[int, int]:
    """The turns counted and the turns deleted. Counting goes first, or a report would miss some."""
    delete_settled_tickets()
    return _in_batches(count_batch), _in_batches(delete_batch)


def start_upkeep() -> None:
    """In the web process: the worker runs at low priority, and could be starved while it holds the lock."""
    repeat("Counting and deleting chats", without_waiting_for_disk()(tidy_up), EVERY_SECONDS)


def _in_batches(batch: Callable[[], int]) -> int:
    total, started = 0, time.monotonic()
    while done := batch():
        total += done
        time.sleep(min(REST * (time.monotonic() - started), 1))
        started = time.monotonic()
    return total
