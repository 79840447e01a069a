import asyncio
import errno
import gc
import io
import logging
import threading

import pytest
from django.db import connection
from django.db.models import QuerySet

from chatbot.celery import app
from chatbot.chat import service
from chatbot.ops.logs import PrivateFormatter, log_thread_crash

WORDS = ("我离婚了", "divorced", "13912345678")
SAID = " ".join(WORDS)


@pytest.fixture
def log():
    """Reads what the configured formatter wrote, and checks that none of the words is in it."""
    root, handler = logging.getLogger(), logging.StreamHandler(written := io.StringIO())
    handler.setFormatter(next(each.formatter for each in root.handlers if each.name == "stderr"))
    assert isinstance(handler.formatter, PrivateFormatter)
    root.addHandler(handler)

    def read():
        text = written.getvalue()
        assert not [word for word in (*WORDS, "%E6", "\\u6211") if word in text]
        return text

    yield read
    root.removeHandler(handler)


def test_a_crash_in_a_turn_names_the_exception_and_the_place(db, log, monkeypatch):
    def engine():
        try:
            int(SAID)
        except ValueError as error:
            raise ExceptionGroup(SAID, [KeyError(SAID)]) from error

    monkeypatch.setattr(service.live, "engine", engine)
    assert service.take_turn(SAID)["reason"] == "error"
    for kept in ("could not be answered", "ValueError", "KeyError", "in engine", "int(SAID)"):
        assert kept in log()


def test_a_database_error_keeps_its_code_and_not_the_row(db, log, monkeypatch):
    """Both databases quote a column that they do not know."""

    def insert(*args, **options):
        connection.cursor().execute(f'SELECT t."{SAID}" FROM chat_turn t')

    monkeypatch.setattr(QuerySet, "_insert", insert)
    service.take_turn("")
    assert "could not be stored" in log()
    assert ("(SQLITE_ERROR)" if connection.vendor == "sqlite" else "(42703)") in log()


def test_requests_are_logged_by_their_pattern(db, log, client):
    client.get(f"/{SAID}?q={SAID}")
    client.get("/", headers={"Host": WORDS[1]})
    client.handler.enforce_csrf_checks = True
    client.post(f"/admin/auth/user/{SAID}/change/", headers={"Origin": f"https://{WORDS[1]}"})
    assert "django.request: 404 unknown" in log()
    assert "django.security.DisallowedHost: 400 /" in log()
    assert "403 /admin/auth/user/<path:object_id>/change/" in log()


def test_threads_coroutines_and_tasks_that_crash(log, monkeypatch):
    @app.task
    def task(text):
        raise OSError(errno.ENOSPC, text, text)

    async def forget_a_task():
        async def fail():
            raise LookupError(SAID)

        await asyncio.wait([asyncio.create_task(fail())])

    monkeypatch.setattr(threading, "excepthook", log_thread_crash)
    (thread := threading.Thread(target=float, args=[SAID])).start()
    thread.join()
    asyncio.run(forget_a_task())
    gc.collect()
    task.apply([SAID])
    for kept in ("A thread crashed", "never retrieved", "LookupError", "OSError (No space left on device)"):
        assert kept in log()


def test_values_that_a_library_logs_are_left_out(log):
    library, own = logging.getLogger("library"), logging.getLogger("chatbot.part")
    library.error("Query %r took %d ms", SAID, 12)
    library.error("Bad input: " + SAID)
    library.error("Row %s", {"text": SAID})
    library.error(ValueError(SAID))
    own.error("Model %s failed: %s", "routing-3", ValueError(SAID))
    own.error("By mistake %s", f"{WORDS[0]} {WORDS[2]}")
    for kept in ("Query '…' took 12 ms", "Bad input …", "Model routing-3 failed: ValueError", "By mistake …"):
        assert kept in log()
