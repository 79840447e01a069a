"""Writes the office as it was at one moment, without holding up the chat."""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, connections, transaction
from django.utils import timezone

from chatbot import progress
from chatbot.ops.backup import archive as layout
from chatbot.ops.backup.archive import BackupError, Manifest, Table
from chatbot.ops.backup.rows import BATCH, dump_rows, fields_of
from chatbot.ops.backup.schema import applied_migrations, models_after
from chatbot.ops.backup.sequences import last_id
from chatbot.ops.backup.stored_files import original_files

ATTEMPTS = 5


def back_up(path: Path) -> Manifest:
    """`path` appears only once it is whole, and only its owner can read it."""
    if path.exists():
        raise BackupError(f"{path} exists, and a backup overwrites nothing.")
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise BackupError(f"A backup holds {settings.MEDIA_ROOT}, so it cannot be kept there.")
    for _ in range(ATTEMPTS):
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", suffix=".part") as part:
            try:
                manifest = _write(part)
            except FileNotFoundError:
                # A model was pruned or an upload discarded meanwhile, and the rows may still name it.
                continue
            part.flush()
            os.fsync(part.fileno())
            Path(part.name).rename(path)
            # Something for the temporary file's clean-up to remove.
            Path(part.name).touch()
            return manifest
    raise BackupError("Stored files kept disappearing during the backup. `wenban doctor` checks them.")


def _write(target: IO[bytes]) -> Manifest:
    # Files are stored before the rows that name them, and deleted after. So these two listings, on either
    # side of the moment, hold every file that the rows name.
    names = original_files()
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive, _one_moment():
        made_at, migrations = timezone.now(), applied_migrations()
        names |= original_files()
        for name in progress.tracked("files", sorted(names)):
            with default_storage.open(name) as file, _member(archive, layout.file_member(name)) as member:
                shutil.copyfileobj(file, member, layout.CHUNK_BYTES)
        models = models_after(migrations)
        manifest = Manifest(
            wenban_backup=layout.FORMAT,
            made_at=made_at,
            database=connection.vendor,
            migrations=migrations,
            tables={
                table: Table(
                    columns=list(fields_of(model)), rows=model._base_manager.count(), last_id=last_id(model)
                )
                for table, model in sorted(models.items())
            },
            files=sorted(names),
        )
        done = 0
        for table in manifest.tables:
            with _member(archive, layout.table_member(table)) as member:
                for line in dump_rows(models[table]):
                    member.write(line)
                    if (done := done + 1) % BATCH == 0:
                        progress.report("rows", done / manifest.rows)
        archive.writestr(layout.SECRET_KEY, settings.SECRET_KEY)
        archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _member(archive: ZipFile, name: str) -> io.BufferedWriter:
    raw: Any = archive.open(name, "w", force_zip64=True)
    return io.BufferedWriter(raw, layout.CHUNK_BYTES)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that sees no later write, and blocks none."""
    database: Any = connections["default"]
    if database.vendor == "postgresql":
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute(
                "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
            )
            yield
        return
    database.ensure_connection()
    # The usual mode takes SQLite's one write lock.
    usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        database.transaction_mode = usual
