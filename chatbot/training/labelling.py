"""Adding and removing labels."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db import transaction

from chatbot.guides import live
from chatbot.guides.publishing import move_pointer
from chatbot.guides.snapshot import Snapshot
from chatbot.locks import take_turns
from chatbot.training.jobs import train_after_enough_labels
from chatbot.training.labels import labels_revision
from chatbot.training.models import LabelledQuestion

# SQLite takes a limited number of values in one statement.
CHUNK = 500


@transaction.atomic
def add_labels(labels: Sequence[LabelledQuestion]) -> list[LabelledQuestion]:
    """Each takes the place of any label on the same text. Returns those, for an undo."""
    replaced = remove_labels(label.text for label in labels)
    LabelledQuestion.objects.bulk_create(labels)
    train_after_enough_labels()
    return replaced


@transaction.atomic
def remove_labels(texts: Iterable[str]) -> list[LabelledQuestion]:
    # So that ids are committed in order, which the overlay and `last_label` count on.
    take_turns("labels")
    wanted, removed = list(texts), []
    for start in range(0, len(wanted), CHUNK):
        found = LabelledQuestion.objects.filter(text__in=wanted[start : start + CHUNK])
        removed += list(found)
        found.delete()
    transaction.on_commit(live.notice_labels)
    return removed


def refit_starter() -> Snapshot:
    """Let the starter and the graph take in every label so far."""
    _, newest = labels_revision()
    return move_pointer(lambda now: now if now.last_label >= newest else replace(now, last_label=newest))
