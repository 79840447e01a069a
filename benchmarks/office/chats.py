"""Copies of the engine's own replies, spread over the time for which chats are kept."""

import random
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from benchmarks.office.plan import cycled
from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn
from chatbot.desk.reports.counting import count_batch
from chatbot.desk.review.grouping import count_stale
from chatbot.desk.review.models import Bookmark, Group, Item, Verdict
from chatbot.desk.review.upkeep import catch_up

DAYS = 179
BATCH = 20_000
TURNS_A_VERDICT = 200
# One queued question in so many is like no other, and makes a group of its own.
RARE = 20

Columns = dict[str, Any]


def add_turns(questions: Sequence[str], wanted: int, row_ids: Sequence[str]) -> None:
    """The answers are spread over `row_ids`, so that the reports have every row to count."""
    chance, (originals, items) = random.Random(wanted), _real_turns(questions[:wanted])
    start, step = timezone.now() - timedelta(DAYS, minutes=1), timedelta(DAYS) / wanted
    conversation = ""
    for first in range(0, wanted, BATCH):
        sources = [turn for _, turn in cycled(originals, min(BATCH, wanted - first))]
        copies = []
        for number, source in enumerate(sources, first):
            if not conversation or chance.random() < 0.4:
                conversation = f"{chance.getrandbits(128):032x}"
            changes = {
                "created": connection.ops.adapt_datetimefield_value(start + step * number),
                "conversation": conversation,
                "row_id": source["row_id"] and chance.choice(row_ids),
                "helpful": chance.random() < 0.8 if chance.random() < 0.1 else None,
            }
            copies.append(source | changes)
        _insert(Turn, copies)
        _queue(copies, items)
    Bookmark.objects.update(turn=Turn.objects.latest("pk").pk)
    Verdict.objects.bulk_create(
        Verdict(asked_at=start + timedelta(DAYS * chance.random()), right=chance.random() < 0.95)
        for _ in range(wanted // TURNS_A_VERDICT)
    )
    # A server does these as the turns come.
    count_stale()
    while count_batch(BATCH):
        pass


def _real_turns(questions: Sequence[str]) -> tuple[list[Columns], dict[int, list[Columns]]]:
    """As the database holds them, with the review queue's items by turn. Only their groups stay stored."""
    before = Turn.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    for question in questions:
        take_turn(question)
    new = Turn.objects.filter(pk__gt=before)
    # On PostgreSQL the queue leaves the very latest turns for later.
    new.update(created=timezone.now() - timedelta(hours=1))
    catch_up()
    turns, items = _select(Turn, "id", before), defaultdict(list)
    for item in _select(Item, "turn_id", before):
        items[item["turn_id"]].append(item)
    new.delete()
    return turns, items


def _queue(copies: list[Columns], items: dict[int, list[Columns]]) -> None:
    ids = list(Turn.objects.order_by("-pk").values_list("pk", flat=True)[: len(copies)])[::-1]
    queued = [
        item | {"turn_id": pk, "conversation": copy["conversation"]}
        for pk, copy in zip(ids, copies, strict=True)
        for item in items[copy["id"]]
    ]
    rare = queued[RARE::RARE]
    groups = Group.objects.bulk_create(Group(citizens=1, stale=False) for _ in rare)
    for item, group in zip(rare, groups, strict=True):
        item["group_id"] = group.pk
    _insert(Item, queued)


def _select(model: type[Model], column: str, above: int) -> list[Columns]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table} WHERE {column} > %s", [above])
        names = [description[0] for description in cursor.description]
        return [dict(zip(names, values, strict=True)) for values in cursor.fetchall()]


@transaction.atomic
def _insert(model: type[Model], rows: list[Columns]) -> None:
    """The ORM would take ten times as long."""
    names = [str(field.column) for field in model._meta.fields if not field.primary_key]
    columns, values = ", ".join(map(connection.ops.quote_name, names)), ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})",
            [[row[name] for name in names] for row in rows],
        )
