"""The engine that this process answers with, kept in step with the pointer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Lock
from time import monotonic
from uuid import UUID

from django.db import connection

from chatbot.answering.engine import Engine
from chatbot.database import first_value
from chatbot.guides.building import build_engine, with_labels
from chatbot.guides.encoding import UnusableModelError
from chatbot.guides.snapshot import Snapshot, live_snapshot
from chatbot.training.jobs import train_in_place_of
from chatbot.training.labels import labels_now, labels_revision
from chatbot.training.model_store import mark_unusable
from chatbot.training.models import LabelledQuestion, ModelVersion

LABEL_CHECK_SECONDS = 1.0


@dataclass
class _Held:
    snapshot: Snapshot
    engine: Engine
    labels: tuple[int, int] | None = None
    labels_checked: float = 0
    stored: Sequence[LabelledQuestion] = ()


_loading = Lock()
_held = _Held(Snapshot(), Engine())


def engine() -> Engine:
    """While one thread loads what just changed, the others go on with what they had."""
    stored = first_value("SELECT stamp FROM guides_live")
    stamp = UUID(str(stored)) if stored else None
    is_due = stamp != _held.snapshot.stamp or monotonic() > _held.labels_checked + LABEL_CHECK_SECONDS
    if is_due and _loading.acquire(blocking=_held.engine.knowledge is None):
        try:
            _refresh(stamp)
        finally:
            _loading.release()
    return _held.engine


def _refresh(stamp: UUID | None) -> None:
    global _held
    held, labels = _held, labels_revision()
    if stamp != held.snapshot.stamp:
        snapshot = live_snapshot()
        held = _held = _Held(snapshot, build_with_usable_model(snapshot))
    elif labels != held.labels:
        stored = labels_now(held.stored)
        held.engine = with_labels(held.engine, held.snapshot, stored)
        # After a rollback, SQLite gives the same ids to other labels.
        if not connection.in_atomic_block:
            held.stored = stored
    held.labels, held.labels_checked = labels, monotonic()


def hold(snapshot: Snapshot, built: Engine) -> None:
    global _held
    _held = _Held(snapshot, built)


def notice_labels() -> None:
    """Let this process see a label that it has just written, without the usual wait."""
    _held.labels_checked = 0


def build_with_usable_model(snapshot: Snapshot) -> Engine:
    """A damaged model gives way to the one before it, and in the end to the starter."""
    while True:
        try:
            return build_engine(snapshot)
        except UnusableModelError as error:
            assert snapshot.model is not None
            train_in_place_of(snapshot.model)
            mark_unusable(snapshot.model, error)
            earlier = ModelVersion.objects.filter(part=snapshot.model.part, pk__lt=snapshot.model.pk)
            snapshot = replace(snapshot, model=earlier.order_by("pk").last())
