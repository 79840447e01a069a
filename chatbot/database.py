from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from chatbot.locks import lock


def migrate_if_needed() -> None:
    with lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def without_waiting_for_disk() -> Iterator[None]:
    """For chat turns alone: a power cut may lose the last few, but no killed process does.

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
