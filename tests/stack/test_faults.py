import errno
import os
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.utils import timezone

from chatbot.chat.models import Turn
from chatbot.desk.review import intake
from chatbot.guides.background import operations
from chatbot.guides.models import Operation
from chatbot.training.model_store import save_model
from chatbot.training.served import Served

FULL_DISK = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_does_not_mark_a_model_as_damaged(db, tmp_path):
    (tmp_path / "weights").write_text("1")
    version = save_model("any", tmp_path, encoder="none")
    served = Served("any", Mock(side_effect=[FULL_DISK, "loaded"]))
    assert served.current() is None
    served.forget()
    version.refresh_from_db()
    assert (served.current(), version.problem) == ("loaded", "")


def test_approved_work_outlasts_a_full_disk_however_long(db, monkeypatch):
    operation = Operation.objects.create(kind=Operation.Kind.ROLL_BACK, arguments={"release": 1, "seen": 2})
    monkeypatch.setattr(operations.history, "roll_back", Mock(side_effect=[*[FULL_DISK] * 5, None]))
    for _ in range(5):
        with pytest.raises(OSError, match="space"):
            operations.run(Operation.objects.get())
    operations.run(Operation.objects.get())
    operation.refresh_from_db()
    assert operation.state == Operation.State.DONE


def test_the_review_queue_waits_at_a_gap_for_a_turn_that_commits_late(db, monkeypatch):
    monkeypatch.setattr(intake, "connection", SimpleNamespace(vendor="postgresql"))

    def commit(*ids):
        Turn.objects.bulk_create(Turn(pk=pk, reason="thanks", reply={}) for pk in ids)

    commit(1, 3, 5)
    assert intake.read_turns(10) == 1
    commit(2)
    assert intake.read_turns(10) == 2
    Turn.objects.update(created=timezone.now() - timedelta(minutes=1))
    assert intake.read_turns(10) == 1
