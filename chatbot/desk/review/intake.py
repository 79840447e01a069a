"""Reads stored turns into the queue, after the fact, so that answering does no work for it."""

import random
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from chatbot.chat.models import Turn
from chatbot.desk.reports.counting import SETTLED_AFTER
from chatbot.desk.review.models import Bookmark, Item, Kind
from chatbot.desk.review.origins import question_behind, stands_alone
from nlp.text.cleaning import normalise

SMALL_TALK = ("greeting", "thanks")
# No label would have changed these replies.
NOT_QUESTIONS = (*SMALL_TALK, "empty", "too_long", "malformed", "error", "no_guide", "withdrawn")
# The office profile answers these, so they count only when the citizen was not helped.
ANSWERED_BY_PROFILE = ("office_info", "human")
# SQLite has one writer, and the chat is waiting for it.
WRITE_BATCH = 100


def read_turns(limit: int) -> int:
    """Queue what needs review among the next turns, and return how many were read."""
    bookmark, _ = Bookmark.objects.get_or_create(pk=1)
    turns = Turn.objects.filter(pk__gt=bookmark.turn).defer("context", "scores").order_by("pk")[:limit]
    items, read, last = [], 0, bookmark.turn
    for turn in turns.iterator():
        if last and turn.pk > last + 1 and _may_have_overtaken(turn):
            break
        items += [_item(turn, kind) for kind in _kinds(turn)]
        read, last = read + 1, turn.pk
    for start in range(0, len(items), WRITE_BATCH):
        Item.objects.bulk_create(items[start : start + WRITE_BATCH], ignore_conflicts=True)
    if read:
        Bookmark.objects.update(turn=last)
    return read


def _may_have_overtaken(turn: Turn) -> bool:
    """Whether a turn with a lower id may still be on its way. SQLite commits them in order."""
    return connection.vendor != "sqlite" and abs(timezone.now() - turn.created) < SETTLED_AFTER


def note_rating(turn: Turn, **_: Any) -> None:
    """A rating may come long after its turn was read, and may be taken back."""
    if turn.reason in NOT_QUESTIONS:
        return
    item = _item(turn, Kind.NOT_HELPFUL)
    if turn.helpful is False:
        Item.objects.bulk_create([item], ignore_conflicts=True)
    else:
        Item.objects.filter(turn=item.turn, kind=item.kind).exclude(group__closed=True).delete()


def _kinds(turn: Turn) -> Iterator[Kind]:
    if turn.reason in NOT_QUESTIONS:
        return
    if turn.helpful is False:
        yield Kind.NOT_HELPFUL
    if turn.reason == "none_of_these":
        yield Kind.NONE_OF_THESE
    elif turn.status in ("none", "related") and turn.reason not in ANSWERED_BY_PROFILE:
        yield Kind.DECLINED
    elif turn.status == "answer":
        if turn.reply.get("missing"):
            yield Kind.EMPTY_SECTION
        # Drawn whatever else befell the turn, or the estimate of accuracy would be biased.
        if stands_alone(turn) and random.random() < settings.REVIEW_SAMPLE:
            yield Kind.SAMPLE


def _item(turn: Turn, kind: Kind) -> Item:
    question = question_behind(turn)
    item = Item(
        turn=question,
        conversation=turn.conversation,
        kind=kind,
        text=question.text,
        stands_alone=stands_alone(question),
        row_id=turn.row_id,
        intent=question.intent,
    )
    item.fingerprint = fingerprint(item)
    return item


def fingerprint(item: Item) -> str:
    words = "".join(filter(str.isalnum, normalise(item.text)))
    return blake2b(
        repr([words, item.row_id, item.intent, item.stands_alone]).encode(), digest_size=16
    ).hexdigest()
