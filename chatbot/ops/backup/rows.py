"""A table's rows as lines of JSON that mean the same to SQLite and PostgreSQL."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import Any

from django.db import connection, connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

BATCH = 500
_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)

Model = type[models.Model]


def fields_of(model: Model) -> dict[str, Any]:
    """By column."""
    fields: Any = model._meta.local_fields
    return {field.column: field for field in fields if field.concrete and not field.generated}


def dump_rows(model: Model) -> Iterator[bytes]:
    # JSON columns travel as text: that is quicker, and keeps JSON's null apart from SQL's.
    columns = [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in fields_of(model).values()
    ]
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    for row in model._base_manager.order_by().values_list(*columns).iterator(BATCH):
        yield f"{encode(row)}\n".encode()


def _as_text(value: object) -> str:
    """Django's own encoder would cut times to milliseconds."""
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def load_rows(model: Model, columns: list[str], lines: Iterable[bytes], source: str) -> None:
    """In SQL, because saving a model would set its `auto_now` times again. `source` is a database vendor."""
    fields, quote = fields_of(model), connection.ops.quote_name
    readers = [(place, read) for place, name in enumerate(columns) if (read := _reader(fields[name], source))]

    def rows() -> Iterator[list[Any]]:
        for row in map(json.loads, lines):
            for place, read in readers:
                if row[place] is not None:
                    row[place] = read(row[place])
            yield row

    into = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows():
                    copy.write_row(row)
        else:
            insert, left = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows()
            # Given them all at once, Django's cursor would keep every row in memory.
            while batch := list(islice(left, BATCH)):
                cursor.executemany(insert, batch)


def _reader(field: Any, source: str) -> Callable[[Any], object] | None:
    if isinstance(field, models.JSONField):
        # SQLite compares JSON as text, so it needs Django's spelling of it, and not PostgreSQL's.
        return (
            (lambda text: json.dumps(json.loads(text))) if connection.vendor == "sqlite" != source else None
        )
    if isinstance(field, _AS_THEY_ARE):
        return None
    prepare = partial(field.get_db_prep_save, connection=connections["default"])
    return lambda value: prepare(field.to_python(value))
