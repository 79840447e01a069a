import io
import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from django.contrib.auth.models import Group, Permission, User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection

from chatbot import files
from chatbot.chat.models import Turn
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides.snapshot import live_snapshot
from chatbot.ops.backup import saving, schema, sequences
from chatbot.ops.backup.restoring import check, restore
from chatbot.ops.backup.rows import dump_rows, load_rows
from chatbot.ops.backup.saving import back_up
from tests.chatbot.ops.backup.office import contents

# Made by the first release that had backups. Never make it again: offices have files like it.
FIRST_FORMAT = Path(__file__).with_name("first_format.zip")


def test_a_backup_holds_every_table_and_only_its_owner_reads_it(backup):
    manifest = check(backup)
    assert {*manifest.tables, "django_migrations"} == set(connection.introspection.table_names())
    assert manifest.files == ["models/one/model.onnx", "models/one/model.onnx.sha256"]
    assert backup.stat().st_mode & 0o077 == 0
    assert not list(backup.parent.glob("*.part"))


def test_a_restore_brings_back_every_value_and_removes_what_came_later(backup, settings):
    before = contents()
    Turn.objects.update(text="改了")
    Ticket.objects.all().delete()
    User.objects.create(username="later")
    default_storage.save("uploads/later", ContentFile(b"later"))
    (settings.MEDIA_ROOT / "models/one/model.onnx").write_bytes(b"damaged")

    call_command("restore", backup, "--replace", stdout=io.StringIO())
    assert contents() == before
    assert not default_storage.exists("derived/graph-1")
    assert (settings.HOME / "secret_key").read_text() == settings.SECRET_KEY


def test_no_id_is_given_out_twice(office, tmp_path):
    Department.objects.create(pk=500, name="撤销的")
    sequences.raise_last_ids({"tickets_department": Department}, {})
    Department.objects.filter(pk=500).delete()
    back_up(tmp_path / "office.zip")
    given_since = User.objects.create(username="later").pk
    assert check(tmp_path / "office.zip").tables["tickets_department"].last_id == 500

    restore(tmp_path / "office.zip", replace=True)
    assert Department.objects.create(name="新的").pk == 501
    assert User.objects.create(username="again").pk > given_since


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(office, tmp_path, monkeypatch):
    def write():
        User.objects.create(username=f"meanwhile-{User.objects.count()}")
        Ticket.objects.all().delete()
        connection.close()

    def dump_while_others_write(model, dump=saving.dump_rows):
        if model._meta.db_table == "auth_group":
            with ThreadPoolExecutor(1) as other:
                other.submit(write).result(timeout=10)
        return dump(model)

    before = contents()
    monkeypatch.setattr(saving, "dump_rows", dump_while_others_write)
    back_up(tmp_path / "office.zip")
    assert not Ticket.objects.exists()
    restore(tmp_path / "office.zip", replace=True)
    assert contents() == before


def test_a_model_pruned_during_a_backup_starts_it_again(office, tmp_path, monkeypatch):
    moments = []

    def prune_after_the_moment(applied=saving.applied_migrations):
        moments.append(applied())
        files.remove("models/one/model.onnx")
        return moments[-1]

    monkeypatch.setattr(saving, "applied_migrations", prune_after_the_moment)
    assert (back_up(tmp_path / "office.zip").files, len(moments)) == ([], 2)


def test_a_backup_from_an_earlier_release_is_migrated(office, settings):
    now = schema.applied_migrations()
    assert set(restore(FIRST_FORMAT, replace=True).migrations) < set(now)
    assert schema.applied_migrations() == now
    assert Ticket.objects.get().created_at.microsecond == 891011
    assert Turn.objects.create(reply={}).pk >= 901
    assert Permission.objects.filter(content_type__app_label="letters").exists()
    assert [row.item for row in live_snapshot().rows] == ["夫妻投靠"]
    assert (settings.HOME / "secret_key").read_bytes() == ZipFile(FIRST_FORMAT).read("secret_key")


def test_rows_pass_through_without_piling_up(db):
    lines = (json.dumps([number, f"{number:0100}"]).encode() for number in range(10**6, 10**6 + 30_000))
    tracemalloc.start()
    try:
        load_rows(Group, ["id", "name"], lines, "sqlite")
        dumped = sum(map(len, dump_rows(Group)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < dumped / 3
