"""Server time and queries of every staff page, everyday change and API read, in offices of three sizes.

The first run fills the homes, which takes about three minutes and 4 GB, and keeps them.
"""

import argparse
import json
import logging
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter, process_time
from typing import TYPE_CHECKING, NamedTuple
from unittest.mock import patch

from benchmarks.common import DATA, HOMES, enter, is_trained, letters, questions
from benchmarks.office.plan import Size, Texts

if TYPE_CHECKING:
    from django.test import Client

    from benchmarks.office.visits import Visit

SIZES = {"small": 0.05, "usual": 1, "tenfold": 10}
LIMIT_MS = 300
REPEATS = 2


class Cost(NamedTuple):
    ms: float
    cpu_ms: float
    queries: int
    status: int


def open_office(size: str) -> None:
    from django.conf import settings

    enter(home := HOMES / f"office_{size}")
    settings.INCIDENTS = True
    if not (home / "filled").exists():
        _fill(size, home)


def _fill(size: str, home: Path) -> None:
    from benchmarks.office.filling import fill
    from chatbot.guides.models import Live
    from kg.readers import read_guide

    if Live.objects.exists():
        raise SystemExit(f"Filling {home} was cut short. Delete it.")
    texts = Texts(
        read_guide((DATA / "guides" / "guangdong.csv").read_bytes(), "guangdong.csv").rows,
        [each.text for name in ("guangdong", "linyi") for each in questions(f"{name}_questions")],
        letters("train"),
        (DATA / "extraction" / "cec.jsonl").read_bytes(),
    )
    _borrow_models()
    fill(
        Size().times(SIZES[size]), texts, lambda stage: print(f"{process_time():4.0f} s: {stage}", flush=True)
    )
    (home / "filled").touch()


def _borrow_models() -> None:
    """The retriever and the routing model, if their benchmarks have trained them. The starter understands."""
    from chatbot.desk.routing.advising import ROUTER
    from chatbot.desk.routing.event_graph import event_graph
    from chatbot.desk.tickets.models import Department
    from chatbot.training.model_store import save_model

    for home, part in (HOMES / "letters", "comments"), (HOMES / "routing", "routing"):
        if not is_trained(home.name):
            print(f"No {part} model is in {home}, so its pages are timed without one.")
            continue
        with closing(sqlite3.connect(f"file:{home / 'wenban.sqlite3'}?immutable=1", uri=True)) as other:
            newest = "SELECT figures FROM training_modelversion WHERE part = ? ORDER BY id DESC"
            figures = json.loads(other.execute(newest, [part]).fetchone()[0])
            departments = other.execute("SELECT id, name FROM tickets_department").fetchall()
        folder = max((home / "files" / "models").iterdir(), key=lambda path: path.stat().st_mtime)
        save_model(part, folder, encoder="borrowed", figures=figures)
        if part == "routing":
            Department.objects.bulk_create(Department(pk, name) for pk, name in departments)
    if router := ROUTER.current():
        event_graph(router)


def cost_of(visit: "Visit", client: "Client") -> Cost:
    from django.db import connection, reset_queries
    from django.test.utils import CaptureQueriesContext

    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        start, cpu = perf_counter(), process_time()
        status = visit.pay(client).status_code
        return Cost(1000 * (perf_counter() - start), 1000 * (process_time() - cpu), len(queries), status)


def measure(size: str, only: list[str]) -> dict[str, list[Cost]]:
    """In a new process that has started as a server does, and has its indexes. Other work is left undone."""
    open_office(size)
    from benchmarks.office.chores import chores
    from benchmarks.office.visits import CLOSED, admins_client, reads
    from chatbot.desk.letters.suggesting import index_ahead
    from chatbot.server.duties import warm_up

    warm_up()
    started = process_time()
    index_ahead()
    print(f"{size}: indexing replies and letters after a start takes {process_time() - started:.1f} s of CPU")
    logging.getLogger("django.request").setLevel(logging.ERROR)
    client, costs = admins_client(), dict[str, list[Cost]]()
    with patch("chatbot.guides.background.runner.wake"):
        for visit in reads(client):
            if (
                any(word in visit.name for word in only)
                and (first := cost_of(visit, client)).status not in CLOSED
            ):
                again = range(REPEATS if first.ms < 5000 else 1)
                costs[visit.name] = [first, *(cost_of(visit, client) for _ in again)]
        for _ in range(1 + REPEATS if {"", "chores"} & {*only} else 0):
            for visit in chores():
                costs.setdefault(visit.name, []).append(cost_of(visit, client))
    return costs


def report(sizes: dict[str, dict[str, list[Cost]]], clock: str) -> None:
    print(*(f"{size:>19}" for size in sizes), sep=" |")
    print(*[f"{'first':>6} {'again':>6} {'SQL':>5}"] * len(sizes), sep=" |")
    over, names = 0, {name: None for costs in sizes.values() for name in costs}
    for name in names:
        cells, remarks = [], set()
        for first, *later in (costs.get(name, [Cost(0, 0, 0, 0)] * 2) for costs in sizes.values()):
            again, queries = min(getattr(cost, clock) for cost in later), min(cost.queries for cost in later)
            cells.append(f"{getattr(first, clock):6.0f} {again:6.0f} {queries:5}")
            remarks |= {f"HTTP {cost.status}" for cost in (first, *later) if cost.status >= 400}
            if max(again, getattr(first, clock)) > LIMIT_MS:
                remarks.add("OVER" if again > LIMIT_MS else "over at first")
        over += "OVER" in remarks
        print(*cells, " ".join([" " + name, *sorted(remarks)]), sep=" |")
    print(f"{over} of {len(names)} take over {LIMIT_MS} ms when repeated, in some office.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--only", nargs="+", default=[""], help='parts of addresses, or "chores"')
    parser.add_argument("--cpu", action="store_true", help="processor time, for a machine that is busy")
    arguments, sizes = parser.parse_args(), {}
    for size in arguments.sizes:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            pool.submit(open_office, size).result()
            sizes[size] = pool.submit(measure, size, arguments.only).result()
    report(sizes, "cpu_ms" if arguments.cpu else "ms")


if __name__ == "__main__":
    main()
