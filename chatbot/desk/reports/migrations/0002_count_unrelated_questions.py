from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count
from django.db.models.functions import TruncDate

OUTCOMES = {
    "greeting": "small_talk",
    "thanks": "small_talk",
    "empty": "small_talk",
    "office_info": "office_info",
    "too_long": "none",
}


def split_asides(apps: Any, schema_editor: Any) -> None:
    """By the turns that are still kept. The rest count as unrelated, which can only lower the share answered."""
    last = apps.get_model("reports", "Counted").objects.values_list("last_turn", flat=True).first() or 0
    turns = apps.get_model("chat", "Turn").objects.filter(pk__lte=last, reason__in=OUTCOMES).order_by()
    days: dict[object, Counter[str]] = defaultdict(Counter)
    for day, reason, count in turns.values_list(TruncDate("created"), "reason").annotate(Count("pk")):
        days[day][OUTCOMES[reason]] += count
    for tally in apps.get_model("reports", "DayTally").objects.all():
        outcomes = Counter(tally.counts.get("outcomes", {}))
        if asides := outcomes.pop("aside", 0):
            known = days[tally.day]
            tally.counts["outcomes"] = outcomes + known + Counter(unrelated=asides - known.total())
            tally.save()


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial"), ("chat", "0001_initial")]

    operations = [migrations.RunPython(split_asides, migrations.RunPython.noop)]
