import errno
import json
import random
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from chatbot import files
from chatbot.chat.models import Turn
from chatbot.ops.backup import saving
from chatbot.ops.backup.archive import BackupError, open_checked
from tests.chatbot.ops.backup.office import contents
from tests.chatbot.ops.backup.test_round_trip import FIRST_FORMAT


def rewritten(path, target, member, change):
    with ZipFile(path) as source, ZipFile(target, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return target


def manifest_with(**fields):
    return "manifest.json", lambda text: json.dumps(json.loads(text) | fields)


def read(path):
    with open_checked(path) as (archive, manifest):
        return manifest, sorted(map(archive.read, archive.namelist()))


def test_no_cut_or_changed_bit_passes_for_other_data(tmp_path):
    whole, expected, chance = FIRST_FORMAT.read_bytes(), read(FIRST_FORMAT), random.Random(0)
    path, refused = tmp_path / "damaged.zip", 0
    for place in [0, len(whole) - 1, *chance.sample(range(len(whole)), 300)]:
        path.write_bytes(whole[:place])
        with pytest.raises(BackupError, match="damaged, cut short"):
            read(path)
        path.write_bytes(
            whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]
        )
        try:
            # Some bits, such as those of a member's date, mean nothing.
            assert read(path) == expected
        except BackupError:
            refused += 1
    assert refused > 150


def test_every_refusal_loses_nothing(backup, tmp_path, settings):
    files.remove("models/one/model.onnx")
    Turn.objects.update(text="备份之后")
    before = contents()
    faults = {
        "newer release of Wenban. Upgrade": manifest_with(wenban_backup=2, tables="changed"),
        "with the migration chat.9999_later": manifest_with(migrations=[["chat", "9999_later"]]),
        "not those of the release": manifest_with(tables={}),
        "not a Wenban backup": manifest_with(files=["../secret_key"]),
        "cut short": ("tables/chat_turn.jsonl", lambda rows: b""),
        # These two are found only once the old rows have been deleted.
        "did not take the rows of auth_user": (
            "tables/auth_user.jsonl",
            lambda rows: rows.replace(b"true", b"null"),
        ),
        "foreign key": ("tables/auth_user.jsonl", lambda rows: b"[9" + rows[1:]),
    }
    for message, fault in faults.items():
        with pytest.raises(CommandError, match=message):
            call_command("restore", rewritten(backup, tmp_path / "bad.zip", *fault), "--replace")
    with pytest.raises(CommandError, match=r"already holds data.*--replace"):
        call_command("restore", backup)
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", tmp_path / "missing.zip", "--replace")
    assert contents() == before
    assert not (settings.HOME / "secret_key").exists()


def test_a_backup_overwrites_nothing_and_leaves_no_half(backup, tmp_path, settings, monkeypatch):
    def full_disk(model):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(saving, "dump_rows", full_disk)
    (folder := tmp_path / "backups").mkdir()
    targets = {"overwrites nothing": backup, "no folder": folder / "a" / "b.zip", "No space": folder}
    for message, target in (targets | {"cannot be kept there": settings.MEDIA_ROOT}).items():
        with pytest.raises(CommandError, match=message):
            call_command("backup", target)
    assert not list(folder.iterdir())


def test_a_new_name_without_a_suffix_is_a_folder(backup, tmp_path):
    call_command("backup", tmp_path / "nightly")
    assert [file.suffix for file in (tmp_path / "nightly").iterdir()] == [".zip"]
