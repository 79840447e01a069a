"""Asks a draft questions, with the engine that citizens would get."""

from collections.abc import Sequence
from threading import Lock

from django.utils import timezone

from chatbot.answering.engine import Engine
from chatbot.answering.reply import Outcome
from chatbot.guides.drafts.content import Content
from chatbot.guides.live import build_with_usable_model
from chatbot.guides.models import Draft, Live
from chatbot.guides.snapshot import Snapshot, live_snapshot
from nlp.text.masking import mask_personal

_building = Lock()
# One draft's engine at most: a large guide's takes as much memory as the live one.
_held: dict[tuple[object, ...], Engine] = {}


def snapshot_with(draft: Draft) -> Snapshot:
    now = live_snapshot()
    return Content(draft, now.guide(draft.guide)).applied_to(now)


def engine_for(draft: Draft, snapshot: Snapshot | None = None) -> Engine:
    stamp = snapshot.stamp if snapshot else Live.objects.values_list("stamp", flat=True).first()
    key = draft.pk, draft.revision, stamp
    with _building:
        if (engine := _held.get(key)) is None:
            _held.clear()
            engine = _held[key] = build_with_usable_model(snapshot or snapshot_with(draft))
        return engine


def forget(draft: Draft) -> None:
    for key in list(_held):
        if key[0] == draft.pk:
            _held.pop(key, None)


def ask(engine: Engine, text: str, choices: Sequence[str] = ()) -> Outcome:
    """The reply after tapping these options in turn, with the question's own scores. Nothing is stored."""
    today = timezone.localdate()
    outcome = first = engine.answer(mask_personal(text), today=today)
    for choice in choices:
        if choice in outcome.context.options:
            outcome = engine.answer("", outcome.context, choice=choice, today=today)
    outcome.scores = first.scores
    return outcome
