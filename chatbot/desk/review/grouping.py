"""Puts new items into groups, and keeps count of the citizens in each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Min

from chatbot.desk.review.models import Group, Item, Kind
from chatbot.desk.review.similarity import find_leaders, find_rewordings
from chatbot.training.models import LabelledQuestion

# New wordings are compared with this many of the largest groups. A repeat finds its group among all.
MAX_LEADERS = 2000
# These doubt an answer, which a label may itself have caused.
DESPITE_LABEL = (Kind.NOT_HELPFUL, Kind.SAMPLE, Kind.REOPENED)


def group_items(limit: int) -> int:
    """Returns how many items were dealt with."""
    items = list(Item.objects.filter(group=None).order_by("pk")[:limit])
    settled = _settled_among(items)
    repeats: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        if item.kind == Kind.SAMPLE:
            _place([item], None)
        elif item.pk in settled:
            item.delete()
        else:
            repeats[item.fingerprint].append(item)

    new = []
    for fingerprint, same in repeats.items():
        earlier = Item.objects.filter(fingerprint=fingerprint, group__sample=False).order_by("-pk")
        group_id, closed = earlier.values_list("group", "group__closed").first() or (None, True)
        if closed:
            new.append(same)
        else:
            _place(same, group_id)
    if new:
        _place_by_wording(new)
    return len(items)


def _settled_among(items: list[Item]) -> set[int]:
    """Those that staff have labelled, and rewordings of what they found the guide cannot answer."""
    labels = LabelledQuestion.objects.filter(generated=False).values_list("text", flat=True)
    labelled = set(labels.filter(text__in={item.text for item in items}))
    declined = {item.text for item in items if item.kind == Kind.DECLINED} - labelled
    if declined:
        labelled |= find_rewordings(declined, list(labels.filter(row_ids=[])))
    return {item.pk for item in items if item.text in labelled and item.kind not in DESPITE_LABEL}


def _place_by_wording(new: list[list[Item]]) -> None:
    largest = Group.objects.filter(closed=False, sample=False).order_by("-citizens", "-pk")[:MAX_LEADERS]
    firsts = Item.objects.filter(group__in=largest).values("group").annotate(first=Min("pk")).values("first")
    leaders = list(Item.objects.filter(pk__in=firsts))
    compared = [*leaders, *(same[0] for same in new)]
    # One decision covers a group, so its questions must share the intent and the row that was given.
    buckets = [(item.row_id, item.intent, item.stands_alone) for item in compared]
    follows = find_leaders([item.text for item in compared], buckets, len(leaders))
    group_ids = [item.group_id for item in leaders]
    for same, leader in zip(new, follows, strict=True):
        group_ids.append(_place(same, group_ids[leader] if leader < len(group_ids) else None))


@transaction.atomic
def _place(items: list[Item], group_id: int | None) -> int:
    """Into that group, or into a new one if it was decided meanwhile."""
    if group_id is None or not Group.objects.filter(pk=group_id, closed=False).update(stale=True):
        group_id = Group.objects.create(sample=items[0].kind == Kind.SAMPLE).pk
    Item.objects.filter(pk__in=[item.pk for item in items]).update(group=group_id)
    return group_id


def mark_stale(instance: Item, **_: Any) -> None:
    if instance.group_id:
        Group.objects.filter(pk=instance.group_id).update(stale=True)


def count_stale() -> None:
    count_citizens(list(Group.objects.filter(stale=True).values_list("pk", flat=True)))


def count_citizens(group_ids: Iterable[int]) -> None:
    """Someone who asks five times is one citizen. A group with nobody left in it is deleted."""
    for group_id in group_ids:
        group = Group.objects.filter(pk=group_id)
        # Counting holds no lock, so the mark is cleared first: a change meanwhile sets it again.
        group.update(stale=False)
        if citizens := Item.objects.filter(group=group_id).values("conversation").distinct().count():
            group.update(citizens=citizens)
        else:
            with transaction.atomic():
                # The row's lock keeps new items out between the look and the delete.
                if group.select_for_update().exists():
                    group.filter(items=None).delete()
