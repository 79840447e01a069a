"""What is counted about a turn."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from chatbot.chat.models import Turn

# Times are counted in buckets, each this much wider than the last, so that days can be added up.
BUCKET_GROWTH = 1.1
# Only these ask nothing. A question declined as unrelated may be a real one that was misread.
SMALL_TALK = {"greeting", "thanks", "empty"}
# Reasons for declining that are counted apart.
OWN_OUTCOME = {"unrelated", "office_info", "error"}


class Tally(defaultdict[str, Counter[str]]):
    """Counters by kind: outcomes, conversations, ratings, times, rows, unhelpful, services and gaps."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]] | None = None) -> None:
        super().__init__(Counter)
        self.add(counts or {})

    def add(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        for kind, counter in counts.items():
            self[kind].update(counter)

    def add_turn(self, turn: Mapping[str, Any]) -> None:
        self["outcomes"][_outcome(turn)] += 1
        self["conversations"]["started"] += turn["first"]
        if milliseconds := turn["timings__total"]:
            self["times"][str(round(math.log(milliseconds, BUCKET_GROWTH)))] += 1
        if row_id := turn["row_id"]:
            self["rows"][row_id] += 1
            for key in [*(turn["reply__missing"] or ()), *(turn["reply__silent_on"] or ())]:
                self["gaps"][f"{key} {row_id}"] += 1
        if service := turn["reply__service"]:
            self["services"][service] += 1
        self.add_rating(row_id, turn["helpful"])

    def add_rating(self, row_id: str, helpful: bool | None, step: int = 1) -> None:
        if helpful is not None:
            self["ratings"]["helpful" if helpful else "unhelpful"] += step
        if helpful is False and row_id:
            self["unhelpful"][row_id] += step

    def milliseconds(self, share: float) -> float | None:
        """The time within which this share of the replies was ready."""
        left = share * self["times"].total()
        for bucket in sorted(self["times"], key=int):
            left -= self["times"][bucket]
            if left <= 0:
                return round(BUCKET_GROWTH ** int(bucket), 1)
        return None


def turns_after(last_turn: int) -> QuerySet[Turn, dict[str, Any]]:
    earlier = Turn.objects.filter(conversation=OuterRef("conversation"), pk__lt=OuterRef("pk"))
    turns = Turn.objects.filter(pk__gt=last_turn).annotate(first=~Exists(earlier)).order_by("pk")
    columns = ["pk", "created", "status", "reason", "row_id", "helpful", "first"]
    return turns.values(*columns, "timings__total", "reply__missing", "reply__silent_on", "reply__service")


def by_day(turns: Iterable[Mapping[str, Any]]) -> dict[date, Tally]:
    days: dict[date, Tally] = defaultdict(Tally)
    zone = timezone.get_current_timezone()
    for turn in turns:
        days[turn["created"].astimezone(zone).date()].add_turn(turn)
    return days


def _outcome(turn: Mapping[str, Any]) -> str:
    if turn["status"] == "answer":
        return "gap" if turn["reply__missing"] or turn["reply__silent_on"] else "answer"
    if turn["reason"] in SMALL_TALK:
        return "small_talk"
    return turn["reason"] if turn["status"] == "none" and turn["reason"] in OWN_OUTCOME else turn["status"]
