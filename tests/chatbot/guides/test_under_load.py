"""A real server answers a stream of questions, while other processes and it publish, roll back and die."""

import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from threading import Event, Thread

import pytest
from django.conf import settings
from filelock import FileLock

from benchmarks.served import Served
from kg.export import to_csv
from tests.chatbot.guides.office import FEE_QUESTION, NAME, ROWS, saying
from tests.servers.services import wait_until

# Dies with the new release and pointer written, and the transaction not yet committed.
DIE_IN_MID_COMMIT = """
import os, signal
from django.core.management import call_command
from chatbot.guides.signals import pointer_moved
pointer_moved.connect(lambda **_: os.kill(os.getpid(), signal.SIGKILL), weak=False)
call_command("import_guide", {file!r}, "--publish")
"""


def edition(mark):
    """Every cell says which edition it is of."""
    return to_csv(saying(row, materials=mark, fee=mark, location=mark) for row in ROWS).encode()


@pytest.fixture
def served(tmp_path, guide):
    # This run has fitted the starter already.
    shutil.copytree(
        settings.MEDIA_ROOT / "derived",
        tmp_path / "files" / "derived",
        ignore=shutil.ignore_patterns("*_graph-*"),
    )
    with Served(tmp_path) as served:
        served.publish(served.upload(f"{NAME}.csv", edition("甲")))
        yield served


@contextmanager
def questions(served):
    replies, done = [], Event()

    def keep_asking():
        while not done.wait(0.01):
            try:
                replies.append(served.ask(FEE_QUESTION))
            except OSError as error:
                replies.append({"status": repr(error)})

    askers = [Thread(target=keep_asking) for _ in range(3)]
    for asker in askers:
        asker.start()
    try:
        yield replies
    finally:
        done.set()
        for asker in askers:
            asker.join()


def editions_by_release(replies):
    assert {reply["status"] for reply in replies} == {"answer"}
    seen = {}
    for reply in replies:
        seen.setdefault(reply["release"], set()).update(
            [reply["text"]], (part["text"] for part in reply["sections"])
        )
    return seen


def query(served, sql):
    with closing(sqlite3.connect(served.home / "wenban.sqlite3")) as database:
        return database.execute(sql).fetchall()


def test_publish_rollback_and_kills_give_no_error_and_no_mixed_answer(served, tmp_path):
    file = tmp_path / f"{NAME}.csv"

    def until_answered(mark):
        count = len(replies)
        wait_until(lambda: [reply.get("text") for reply in replies[count:]][-6:] == [mark] * 6)

    with questions(served) as replies:
        until_answered("甲")
        served.publish(served.upload(file.name, edition("乙"), replacing=NAME))
        until_answered("乙")
        served.roll_back()
        until_answered("甲")

        file.write_bytes(edition("丙"))
        assert (
            served.command("shell", "-c", DIE_IN_MID_COMMIT.format(file=str(file))).returncode
            == -signal.SIGKILL
        )
        until_answered("甲")
        file.write_bytes(edition("丁"))
        assert served.command("import_guide", str(file), "--publish").returncode == 0
        until_answered("丁")

        # The server itself is killed while it builds: holding this lock keeps it at the graph.
        derived = served.home / "files" / "derived"
        earlier = set(derived.glob("guide_graph-*"))
        draft = served.upload(file.name, edition("戊"), replacing=NAME)
        for built_for_the_preview in set(derived.glob("guide_graph-*")) - earlier:
            built_for_the_preview.unlink()
        building = FileLock(served.home / "locks" / "derived" / "guide_graph")
        building.acquire()
        served.approve(draft)
        wait_until(
            lambda: query(served, "SELECT 1 FROM guides_operation WHERE kind='publish' AND state='running'")
        )
        until_answered("丁")
    assert editions_by_release(replies) == {2: {"甲"}, 3: {"乙"}, 4: {"丁"}}

    served.kill()
    building.release()
    served.start()
    # Nobody opens the admin: the schedule check alone finishes the work.
    with questions(served) as replies:
        until_answered("戊")
    assert editions_by_release(replies) in ({5: {"戊"}}, {4: {"丁"}, 5: {"戊"}})
    assert query(served, "SELECT release FROM guides_auditentry WHERE action='publish'") == [
        (2,),
        (3,),
        (4,),
        (5,),
    ]
