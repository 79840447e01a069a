"""Locks that hold across all of an office's processes, and end with the process that holds them.

On SQLite there is one host, and they are files. On PostgreSQL they are advisory locks on the thread's own
connection, so whoever loses a lock with that connection has the next write fail too.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Gives whether the lock was taken, which with `wait` it always is."""
    with (_advisory if connection.vendor == "postgresql" else _file)(name, wait) as taken:
        yield taken


def take_turns(name: str) -> None:
    """Until this transaction ends, others that call this with the same name wait.

    For a decision that rests on rows which may not exist yet. SQLite's transactions always take turns.
    """
    if connection.vendor == "postgresql":
        _call("pg_advisory_xact_lock", name)


@contextmanager
def _file(name: str, wait: bool) -> Iterator[bool]:
    file = FileLock(settings.HOME / "locks" / name)
    with suppress(Timeout):
        file.acquire(blocking=wait)
    try:
        yield file.is_locked
    finally:
        file.release()


@contextmanager
def _advisory(name: str, wait: bool) -> Iterator[bool]:
    if _call("pg_advisory_lock" if wait else "pg_try_advisory_lock", name) is False:
        yield False
        return
    try:
        yield True
    finally:
        try:
            _call("pg_advisory_unlock", name)
        except Error:
            # The other way to be sure that it is free.
            connection.close()


def _call(function: str, name: str) -> object:
    key = int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return cursor.fetchone()[0]
