from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db.models import F
from django.utils import timezone

from chatbot.desk.replies.models import StaffReply
from chatbot.desk.tickets.models import Ticket
from chatbot.desk.tickets.retention import delete_settled_tickets
from chatbot.ops.doctor import office
from chatbot.training import comments, jobs
from chatbot.training.forgetting import forget_deleted
from chatbot.training.model_store import save_model
from chatbot.training.models import Job, ModelVersion, Provenance
from chatbot.training.sources import TICKET, key_of


@pytest.fixture
def trained(db, tmp_path):
    (folder := tmp_path / "model").mkdir()
    (folder / "weights").write_text("traces")
    return lambda keys, part=jobs.ROUTING: save_model(part, folder, keys)


@pytest.fixture
def keys(db):
    """Of a ticket that retention is about to delete, and of one that stays."""
    tickets = [Ticket.objects.create(key=key, question="路灯不亮") for key in "ab"]
    Ticket.objects.filter(key="a").update(
        state=Ticket.State.CLOSED, updated_at=timezone.now() - timedelta(days=999)
    )
    return [key_of(TICKET, ticket.pk) for ticket in tickets]


def after(days):
    forget_deleted()
    Provenance.objects.update(outdated_at=F("outdated_at") - timedelta(days))
    Job.objects.update(created_at=F("created_at") - timedelta(days))
    forget_deleted()
    return list(ModelVersion.objects.order_by("pk"))


def test_a_spare_model_goes_at_once_and_the_served_one_within_a_week(trained, keys):
    innocent, spare, served = trained(keys[1:]), trained(keys), trained(keys)
    assert after(99) == [innocent, spare, served]
    delete_settled_tickets()
    assert after(5) == [innocent, served]
    assert "wenban train routing" in str(office.models())
    assert after(1) == [innocent]
    stored = [default_storage.exists(f"models/{each.folder}/weights") for each in (innocent, spare, served)]
    assert stored == [True, False, False] and not Job.objects.exists()


def test_training_is_asked_for_daily_until_a_new_model_takes_over(trained, keys, settings, monkeypatch):
    settings.AUTO_TRAIN = True
    monkeypatch.setattr(jobs, "has_data", lambda part: True)
    trained(keys)
    delete_settled_tickets()
    for days, runs in (1, 0), (1, 1), (0.5, 1), (0.5, 2):
        after(days)
        assert Job.objects.filter(part=jobs.ROUTING).count() == runs
        Job.objects.update(state=Job.State.FAILED)
    new = trained(keys[1:])
    assert after(0) == [new]


@pytest.mark.parametrize(
    ("change", "stays"),
    [({"text": "已告知。"}, False), ({"state": "withdrawn"}, False), ({"state": "suspended"}, True)],
)
def test_the_retriever_forgets_a_reply_that_was_reworded_or_withdrawn(trained, change, stays):
    today = timezone.localdate()
    StaffReply.objects.create(question="养犬", text="已告知刘桂芳。", dated=today, expires_on=today)
    trained(comments._keyed_letters(), jobs.COMMENTS)
    StaffReply.objects.update(**change)
    assert bool(after(6)) == stays


def test_a_model_with_no_record_of_its_examples_is_replaced_too(trained):
    trained([]).provenance.delete()
    assert after(5) and not after(1)
