"""Labelled questions, as a snapshot's matcher needs them."""

from bisect import bisect_right
from collections.abc import Sequence

from django.db.models import Count, Max

from chatbot.answering.directory import Directory
from chatbot.fusion.merges import row_merges
from chatbot.guides.snapshot import Snapshot
from chatbot.training.models import LabelledQuestion
from nlp.matching.labels import Label


def stored_labels(up_to: int | None = None) -> list[LabelledQuestion]:
    labels = LabelledQuestion.objects.order_by("pk")
    return list(labels if up_to is None else labels.filter(pk__lte=up_to))


def labels_now(earlier: Sequence[LabelledQuestion]) -> list[LabelledQuestion]:
    """All stored labels, without reading again those of an `earlier` list. Ids are committed in order."""
    ids = set(LabelledQuestion.objects.values_list("pk", flat=True))
    added = LabelledQuestion.objects.filter(pk__gt=earlier[-1].pk if earlier else 0).order_by("pk")
    return [*(label for label in earlier if label.pk in ids), *added]


def labels_revision() -> tuple[int, int]:
    """Their number and the newest id. Labels are only added and deleted, so any change shows in these."""
    found = LabelledQuestion.objects.aggregate(count=Count("pk"), newest=Max("pk", default=0))
    return found["count"], found["newest"]


def labels_for(snapshot: Snapshot, stored: Sequence[LabelledQuestion], directory: Directory) -> list[Label]:
    """A label whose rows have all left the guide rests until one comes back, or follows a merge."""
    arrivals = sorted(
        (seen, directory.place[row_id])
        for guide in snapshot.guides
        for row_id, seen in guide.first_seen.items()
    )
    newer: dict[int, tuple[int, ...]] = {}
    said = {label.text: (label.row_ids, label.intents) for label in stored}
    place = directory.place
    place = {gone: place[kept] for gone, kept in row_merges().items() if kept in place} | place
    labels = []
    for label in stored:
        # A variant rests once its source is relabelled or unlabelled, or it would outvote the correction.
        if label.origin and said.get(label.origin) != (label.row_ids, label.intents):
            continue
        entries = tuple(sorted({place[row_id] for row_id in label.row_ids if row_id in place}))
        if entries:
            labels.append(Label(label.text, entries, tuple(label.intents), (), label.generated, label.origin))
        elif not label.row_ids:
            start = bisect_right(arrivals, label.created_at.timestamp(), key=lambda arrival: arrival[0])
            if start not in newer:
                newer[start] = tuple(entry for _, entry in arrivals[start:])
            labels.append(
                Label(label.text, (), tuple(label.intents), newer[start], label.generated, label.origin)
            )
    return labels
