"""The tables as they were after some set of migrations. Nothing here names an app."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from chatbot.ops.backup.archive import BackupError
from chatbot.ops.backup.rows import Model

Key = tuple[str, str]


def applied_migrations() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Key]) -> dict[str, Model]:
    """By table, those behind many-to-many fields included."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BackupError(
            f"The data is from a newer release of Wenban, with the migration {'.'.join(unknown[0])}. "
            "Upgrade first."
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def rebuild(tables: Collection[str], migrations: Collection[Key]) -> None:
    """Drop `tables`, and make those of an earlier release. Both databases can do that in a transaction."""
    names = [connection.ops.quote_name(table) for table in tables]
    with connection.cursor() as cursor:
        # PostgreSQL drops tables that refer to each other only together, and SQLite one at a time.
        for together in [", ".join(names)] if connection.vendor == "postgresql" else names:
            cursor.execute(f"DROP TABLE {together}")
    MigrationRecorder(connection).flush()
    executor = MigrationExecutor(connection)
    whole: list[tuple[Migration, bool]] = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(None, plan=[step for step in whole if (step[0].app_label, step[0].name) in migrations])
