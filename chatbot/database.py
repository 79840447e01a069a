import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from chatbot.locks import lock

GAP_SECONDS = 0.004


def migrate_if_needed() -> None:
    with lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


def first_value(sql: str, *parameters: str) -> Any:
    """For the reads of every turn, where the ORM would take ten times as long to write the query."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return (cursor.fetchone() or [None])[0]


@contextmanager
def without_waiting_for_disk() -> Iterator[None]:
    """For turns and what is derived from them: a power cut may lose the last few, a killed process none.

    SQLite has one writer, so turns that each waited for the disk would queue. PostgreSQL's wait together.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    sqlite = connection.connection
    sqlite.execute("PRAGMA synchronous=NORMAL")
    try:
        yield
    finally:
        # Django drops a connection that could not roll back.
        if connection.connection is sqlite:
            sqlite.execute("PRAGMA synchronous=FULL")


@contextmanager
def making_way_for_turns() -> Iterator[None]:
    """For upkeep that writes a lot. SQLite keeps no queue of writers, so a turn needs a gap to get in."""

    def after_a_gap(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if connection.vendor == "sqlite" and not (connection.in_atomic_block or sql.startswith("SELECT")):
            time.sleep(GAP_SECONDS)
        return execute(sql, *arguments)

    with without_waiting_for_disk(), connection.execute_wrapper(after_a_gap):
        yield
