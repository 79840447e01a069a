"""The counters behind automatic ids."""

from collections.abc import Mapping

from django.db import connection, models

from chatbot.ops.backup.rows import Model


def last_id(model: Model) -> int:
    if not isinstance(model._meta.pk, models.AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {_sequence(model)}")
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return cursor.fetchone()[0] or 0


def raise_last_ids(tables: Mapping[str, Model], wanted: Mapping[str, int]) -> None:
    """Never lowers one, so that a number that a citizen was given is not given to another."""
    with connection.cursor() as cursor:
        for table, model in tables.items():
            if not isinstance(model._meta.pk, models.AutoField):
                continue
            last = max(
                wanted.get(table, 0), model._base_manager.aggregate(id=models.Max("pk", default=0))["id"]
            )
            if last <= last_id(model):
                continue
            if connection.vendor == "postgresql":
                # Unlike setval, this is undone with the transaction.
                cursor.execute(f"ALTER SEQUENCE {_sequence(model)} RESTART WITH {last + 1:d}")
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def _sequence(model: Model) -> str:
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, model._meta.pk.column])
        return cursor.fetchone()[0]
