"""Puts a backup in place of the office's data: all of it in one transaction, or nothing."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import Error, OperationalError, connection, transaction

from chatbot import progress
from chatbot.home import replace_secret_key
from chatbot.ops.backup import archive as layout
from chatbot.ops.backup import schema
from chatbot.ops.backup.archive import BackupError, Manifest, open_checked
from chatbot.ops.backup.rows import BATCH, Model, fields_of, load_rows
from chatbot.ops.backup.sequences import last_id, raise_last_ids
from chatbot.ops.backup.stored_files import drop_derived_files, files_replaced
from chatbot.ops.models import Heartbeat, Restoration

# What a home holds before anyone has used it.
UNUSED_TABLES = {
    "auth_group",
    "auth_group_permissions",
    "auth_permission",
    "django_content_type",
    Heartbeat._meta.db_table,
    Restoration._meta.db_table,
}
LOCK_ATTEMPTS = 10


def check(path: Path) -> Manifest:
    with open_checked(path) as (_, manifest):
        _models_of(manifest)
    return manifest


def restore(path: Path, *, replace: bool = False) -> Manifest:
    with open_checked(path) as (archive, manifest):
        kept, current = _models_of(manifest), schema.models_after(schema.applied_migrations())
        if not replace:
            _refuse_if_used(current)
        # SQLite switches its checks of foreign keys only outside a transaction.
        with files_replaced(archive, manifest), connection.constraint_checks_disabled(), transaction.atomic():
            _lock(current)
            if not replace:
                _refuse_if_used(current)
            _replace_rows(archive, manifest, kept, current)
            Restoration.objects.all().delete()
            drop_derived_files()
        replace_secret_key(settings.SHARED, archive.read(layout.SECRET_KEY).decode())
    # Last, because running processes start again as soon as they see it.
    Restoration.objects.create()
    return manifest


def _models_of(manifest: Manifest) -> dict[str, Model]:
    models = schema.models_after(manifest.migrations)
    expected = {table: set(fields_of(model)) for table, model in models.items()}
    if expected != {name: set(table.columns) for name, table in manifest.tables.items()}:
        raise BackupError("The tables in this backup are not those of the release that it names.")
    return models


def _refuse_if_used(tables: Mapping[str, Model]) -> None:
    if any(model._base_manager.exists() for table, model in tables.items() if table not in UNUSED_TABLES):
        raise BackupError(
            "This home already holds data. To replace all of it, keep a `wenban backup` and add --replace."
        )


def _lock(tables: Mapping[str, Model]) -> None:
    """SQLite's transaction already holds its one lock."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        for attempt in count(1):
            try:
                with transaction.atomic():
                    cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}")
                return
            # A running server takes its locks in another order, and a deadlock may fall on either side.
            except OperationalError:
                if attempt == LOCK_ATTEMPTS:
                    raise


def _replace_rows(
    archive: ZipFile,
    manifest: Manifest,
    kept: Mapping[str, Model],
    current: Mapping[str, Model],
) -> None:
    last_ids = {table: last_id(model) for table, model in current.items()}
    for name, table in manifest.tables.items():
        last_ids[name] = max(last_ids.get(name, 0), table.last_id)
    is_older = sorted(manifest.migrations) != schema.applied_migrations()
    if is_older:
        schema.rebuild(current, manifest.migrations)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(kept)))
    _load(archive, manifest, kept)
    progress.report("checking")
    connection.check_constraints()
    raise_last_ids(kept, last_ids)
    if is_older:
        if connection.vendor == "postgresql":
            # It refuses to alter a table while checks of an earlier migration's rows are waiting.
            connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", verbosity=0, interactive=False)
        # SQLite alters a table by copying it, which forgets the deleted ids.
        raise_last_ids(current, last_ids)


def _load(archive: ZipFile, manifest: Manifest, models: Mapping[str, Model]) -> None:
    done = count(1)

    def lines(table: str) -> Iterator[bytes]:
        with archive.open(layout.table_member(table)) as member:
            for line in member:
                yield line
                if (rows := next(done)) % BATCH == 0:
                    progress.report("rows", rows / manifest.rows)

    for name, table in manifest.tables.items():
        try:
            load_rows(models[name], table.columns, lines(name), manifest.database)
        except Error as error:
            raise BackupError(f"The database did not take the rows of {name}: {error}") from error
