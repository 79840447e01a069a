"""Popular questions are rows of the guide: no citizen's words are shown to another."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from django.core.cache import cache

from chatbot.answering.directory import MAX_SIBLINGS
from chatbot.answering.engine import Engine
from chatbot.answering.reply import Option
from chatbot.chat.models import Turn

RECENT_TURNS = 5000
CACHE_SECONDS = 60
# What most offices are asked, to start from until this one has figures of its own.
COMMON_SERVICES = (
    "出生登记",
    "身份证丢失补领",
    "夫妻投靠",
    "户口簿补",
    "居住证申领",
    "购房落户",
    "变更名字",
    "死亡注销",
)


def popular(engine: Engine, today: date, limit: int = 6) -> list[Option]:
    by_item: dict[tuple[str, str], Option] = {}
    for option in _candidates(engine, today):
        by_item.setdefault((option.category, option.item), option)
        if len(by_item) == limit:
            break
    return list(by_item.values())


def _candidates(engine: Engine, today: date) -> Iterator[Option]:
    directory = engine.directory
    yield from directory.options(
        cache.get_or_set("most-answered", _most_answered, CACHE_SECONDS) or [], today
    )
    for name in COMMON_SERVICES:
        found = directory.suggest(name, today, limit=MAX_SIBLINGS)
        # The shortest name is the closest item, but a guide lists an item's usual case first.
        cases = [option for option in found if option.item == found[0].item]
        yield from sorted(cases, key=lambda option: directory.place[option.row_id])[:1]
    for category, _count in directory.categories(today):
        yield from directory.browse(category, today)


def _most_answered() -> list[str]:
    recent = Turn.objects.filter(status="answer").order_by("-id").values_list("row_id", "conversation")
    # A conversation counts once, however many follow-ups it has.
    counts = Counter(row_id for row_id, _conversation in dict.fromkeys(recent[:RECENT_TURNS]))
    return [row_id for row_id, _count in counts.most_common(50)]
