"""Citizens, staff and an admin at work on a server, who note what it acknowledged and check what it says."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count, cycle
from threading import Event
from typing import Any

from benchmarks.served import Served
from benchmarks.stacks import GUIDE, ITEMS, cell, edition
from tests.servers.services import wait_until

ADMIN = "/api/v1/admin"
# Counted apart, so that a hung service shows even if the answer comes in the end.
SLOW_SECONDS = 2


class Traffic:
    def __init__(self, served: Served) -> None:
        self.served = served
        # What was acknowledged: the texts of tickets and labels, and the edition in each release.
        self._tickets: set[str] = set()
        self._labels: set[str] = set()
        self._editions = {served.ask("你好")["release"]: 0}
        self._edition, self._numbers, self._items = 0, count(), cycle(ITEMS)
        self._conversation: str | None = None
        self._seen: Counter[str] = Counter()
        self._worked_at: dict[str, float] = {}

    @contextmanager
    def running(self) -> Iterator[Counter[str]]:
        self._seen, done = Counter(), Event()

        def keep_at(work: Callable[[], bool], failure: str, pause: float) -> None:
            while not done.wait(pause):
                started = time.monotonic()
                try:
                    worked = work()
                except (OSError, HTTPException):
                    worked = False
                    self._seen[failure] += 1
                self._worked_at[failure] = started if worked else 0

        jobs = (
            (self._ask, "unanswered", 0.2),
            (self._ticket, "tickets_refused", 0.5),
            (self._label, "labels_refused", 1),
        )
        with ThreadPoolExecutor() as pool:
            working = [pool.submit(keep_at, *job) for job in jobs]
            try:
                yield self._seen
            finally:
                done.set()
        for each in working:
            each.result()

    def all_work_since(self, moment: float) -> bool:
        return min(self._worked_at.values()) > moment

    def _ask(self) -> bool:
        """A new subject and then a follow-up, all in one conversation."""
        item = next(self._items)
        first = self._check(f"{item}要什么材料", item, "materials")
        return first is not None and bool(self._check("那要多少钱", item, "fee")) and first

    def _check(self, question: str, item: str, section: str) -> bool | None:
        """Whether the turn was stored, or None if it got no answer."""
        started = time.monotonic()
        reply = self.served.ask(question, self._conversation)
        self._seen["slow"] += time.monotonic() > started + SLOW_SECONDS
        self._conversation = reply["conversation"]
        if reply["status"] != "answer":
            self._seen["unanswered"] += 1
            return None
        # Releases come one at a time, so one that is new holds the newest edition.
        number = self._editions.setdefault(reply["release"], self._edition)
        self._seen["right" if reply["text"] == cell(item, section, number) else "wrong"] += 1
        return reply["turn"] is not None

    def _ticket(self) -> bool:
        text = f"养犬登记第{next(self._numbers)}问"
        conversation = self.served.post("/api/v1/conversations")["conversation"]
        self.served.post("/api/v1/tickets/open", conversation=conversation, text=text)
        self._tickets.add(text)
        self._seen["tickets"] += 1
        return True

    def _label(self) -> bool:
        label = {"text": f"渔船年检第{next(self._numbers)}问", "answers": [], "intents": ["unclear"]}
        self.served.post(f"{ADMIN}/labels", labels=[label])
        self._labels.add(str(label["text"]))
        self._seen["labels"] += 1
        return True

    def next_draft(self) -> Any:
        self._edition += 1
        return self.served.upload(f"{GUIDE}.csv", edition(self._edition), replacing=GUIDE)

    def live_cell(self) -> str:
        return cell("夫妻投靠", "fee", self._edition)

    def await_release(self) -> None:
        """Nobody approves it again: the server must finish it by itself."""
        wait_until(lambda: self.served.ask("夫妻投靠要多少钱")["text"] == self.live_cell())

    def _all(self, what: str) -> list[dict[str, Any]]:
        items, after = [], 0
        while after is not None:
            page = self.served.get(f"{ADMIN}/{what}?after={after}")
            items, after = items + page["items"], page["next"]
        return items

    def lost(self) -> int:
        """Of all that was acknowledged since the start."""
        tickets = self._tickets - {ticket["question"] for ticket in self._all("tickets")}
        labels = self._labels - {label["text"] for label in self._all("labels")}
        releases = self._editions.keys() - {release["id"] for release in self._all("releases")}
        return len(tickets) + len(labels) + len(releases)
