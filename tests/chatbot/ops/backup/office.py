"""An office with a row in every table, whatever apps there are, and a way to compare two offices."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import uuid4

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import models, transaction

from chatbot.ops.backup.stored_files import original_files
from chatbot.ops.models import Restoration

MOMENT = datetime(2026, 3, 4, 5, 6, 7, 891011, UTC)
AWKWARD = "\\N\t\"户'\n\u2028𠮷\r%s"
VALUES = {
    models.BooleanField: True,
    models.IntegerField: 7,
    models.FloatField: 0.1 + 0.2,
    models.DecimalField: Decimal("1.5"),
    models.DateTimeField: MOMENT,
    models.DateField: date(2026, 3, 4),
    models.TimeField: time(5, 6, 7, 891011),
    models.DurationField: timedelta(1, 2, 3),
    models.BinaryField: bytes(range(256)),
    models.JSONField: {"文": [AWKWARD, None, 1.5, 2**60, {}]},
    models.GenericIPAddressField: "192.0.2.1",
}


def all_models():
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if not model._meta.proxy and model is not Restoration]


@transaction.atomic
def fill_empty_tables():
    for model in all_models():
        _some_row(model)


def _some_row(model):
    if not model._base_manager.exists():
        fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
        model._base_manager.bulk_create([model(**{field.name: _value(field) for field in fields})])
    return model._base_manager.first()


def _value(field):
    if field.is_relation:
        return None if field.null else _some_row(field.related_model)
    if isinstance(field, models.UUIDField):
        return uuid4()
    return next(
        (value for kind, value in VALUES.items() if isinstance(field, kind)), AWKWARD[: field.max_length]
    )


def contents():
    rows = {
        model._meta.db_table: {row["pk"]: row for row in model._base_manager.values("pk", *_names(model))}
        for model in all_models()
    }
    return rows | {name: _read(name) for name in original_files()}


def _names(model):
    return [field.attname for field in model._meta.concrete_fields]


def _read(name):
    with default_storage.open(name) as file:
        return file.read()
