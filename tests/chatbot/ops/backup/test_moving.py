"""Into other homes and databases, through the real commands."""

import psycopg
import pytest
from django.db.models import JSONField

from chatbot.chat.models import Turn
from chatbot.desk.tickets.models import Ticket
from chatbot.ops.backup.restoring import check, restore
from chatbot.ops.backup.saving import back_up
from chatbot.ops.backup.sequences import raise_last_ids
from tests.chatbot.ops.backup.office import VALUES, contents
from tests.chatbot.ops.backup.test_round_trip import FIRST_FORMAT
from tests.chatbot.ops.command import wenban


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def test_an_office_moves_to_an_empty_home_and_back(office, database, tmp_path, settings, request):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    raise_last_ids({"tickets_ticket": Ticket}, {"tickets_ticket": 2**40})
    before, sent = contents(), back_up(tmp_path / "there.zip")

    restored = wenban(
        home := tmp_path / "new", "restore", tmp_path / "there.zip", DATABASE_URL=url, SECRET_KEY="other"
    )
    assert restored.returncode == 0, restored.stderr
    assert "WENBAN_SECRET_KEY is not the backup's key" in restored.stderr
    assert (home / "secret_key").read_text() == settings.SECRET_KEY
    assert wenban(home, "backup", tmp_path / "back.zip", DATABASE_URL=url).returncode == 0
    returned = check(tmp_path / "back.zip")
    assert returned.database == database
    assert returned.tables["tickets_ticket"].last_id == sent.tables["tickets_ticket"].last_id >= 2**40

    Turn.objects.all().delete()
    restore(tmp_path / "back.zip", replace=True)
    assert contents() == before
    assert Turn.objects.filter(reply=VALUES[JSONField]).exists()


def test_postgresql_takes_an_old_backup_and_refuses_a_long_value_whole(postgres, office, tmp_path):
    url, home = postgres.new_database(), tmp_path / "new"
    restored = wenban(home, "restore", FIRST_FORMAT, DATABASE_URL=url)
    assert restored.returncode == 0, restored.stderr

    Ticket.objects.update(phone="1" * 21)
    back_up(tmp_path / "long.zip")
    refused = wenban(home, "restore", tmp_path / "long.zip", "--replace", DATABASE_URL=url)
    assert (refused.returncode, "rows of tickets_ticket" in refused.stderr, "phone" in refused.stderr) == (
        1,
        True,
        True,
    )
    with psycopg.connect(url) as database:
        assert database.execute("SELECT question FROM tickets_ticket").fetchall() == [("周末办公吗",)]
        assert database.execute("SELECT nextval('chat_turn_id_seq')").fetchone() == (901,)
    assert not list((home / "files").rglob("*.onnx"))
