"""Publishing builds everything aside, and then moves one pointer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from django.db import transaction

from chatbot import files
from chatbot.guides import live
from chatbot.guides.models import Live, Release
from chatbot.guides.signals import pointer_moved
from chatbot.guides.snapshot import Snapshot, live_snapshot
from chatbot.guides.stored import share
from chatbot.guides.versions import next_version
from chatbot.locks import take_turns
from kg.guide import Row
from kg.readers import read_guide

SAMPLE_FILE = Path(__file__).parent / "sample" / "sample_guide.csv"
SAMPLE_NAME = "云栖市户籍业务办事指南（示例）"


def move_pointer(
    change: Callable[[Snapshot], Snapshot],
    *,
    author_id: int | None = None,
    record: Callable[[Snapshot], object] | None = None,
) -> Snapshot:
    """Make `change(live)` live. If someone else moves first, it is applied again to what they left.

    `record` hears the result inside the transaction, so what it writes stands or falls with the move.
    """
    while True:
        before = live_snapshot()
        after = change(before)
        if after is before:
            return before
        engine = live.build_with_usable_model(after)
        with transaction.atomic():
            take_turns("pointer")
            if Live.objects.values_list("stamp", flat=True).first() != before.stamp:
                continue
            release = after.release or _store_release(after, before.release, author_id)
            stamp = uuid4()
            after = replace(after, release=release, stamp=stamp)
            Live(pk=1, stamp=stamp, release_id=release, model=after.model, last_label=after.last_label).save()
            if record:
                record(after)
            pointer_moved.send(Live, before=before, after=after, author_id=author_id)
        for guide in after.guides:
            share(guide)
        live.hold(after, replace(engine, release=after.release))
        # The move stands, even if another host is pruning the same files.
        with suppress(OSError):
            files.prune_derived()
        return after


def _store_release(snapshot: Snapshot, previous: int | None, author_id: int | None) -> int:
    for guide in snapshot.guides:
        if guide._state.adding:
            guide.save()
    release = Release.objects.create(author_id=author_id, previous_id=previous)
    release.guides.set(snapshot.guides)
    return release.pk


def publish_rows(name: str, rows: Sequence[Row]) -> Snapshot:
    """Replace the guide of this name, or add it, and leave the others alone."""
    return move_pointer(lambda now: now.with_guide(next_version(now, name, rows)))


def sample_rows() -> list[Row]:
    return read_guide(SAMPLE_FILE.read_bytes(), SAMPLE_FILE.name).rows


def publish_sample() -> None:
    """Only where nothing was ever published."""

    def change(now: Snapshot) -> Snapshot:
        if now.release:
            return now
        guide = next_version(now, SAMPLE_NAME, sample_rows())
        guide.sample = True
        return now.with_guide(guide)

    if not Live.objects.exists():
        move_pointer(change)
