"""Keeps the queue up to date from the worker process, where grouping cannot slow the chat."""

from typing import Any

from chatbot.database import making_way_for_turns
from chatbot.desk.review.grouping import count_stale, group_items
from chatbot.desk.review.intake import read_turns
from chatbot.desk.review.reopening import reopen_labels
from chatbot.locks import lock
from chatbot.server.repeating import repeat

EVERY_SECONDS = 10
BATCH = 10_000


def advance(limit: int) -> bool:
    """Read and group one batch. False when there was nothing to do, or another process is at it."""
    with lock("review", wait=False) as taken:
        return taken and bool(read_turns(limit) + group_items(limit))


def catch_up() -> None:
    with lock("reopening", wait=False) as taken:
        if taken:
            reopen_labels()
    while advance(BATCH):
        pass
    count_stale()


def start_upkeep(**_: Any) -> None:
    repeat("The review queue's upkeep", making_way_for_turns()(catch_up), EVERY_SECONDS)
