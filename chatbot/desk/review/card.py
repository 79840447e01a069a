"""Everything that staff see of one group."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from chatbot.chat import wording as chat_wording
from chatbot.chat.models import Turn
from chatbot.desk.review.models import Group, Item, Kind
from chatbot.desk.review.suggesting import Suggestion, suggest
from chatbot.desk.review.wordings import Wording, wordings_of
from kg.guide import CASE_SEPARATOR

TURNS_BEFORE, TURNS_AFTER = 3, 4


@dataclass(frozen=True, slots=True)
class Exchange:
    said: str
    tapped: bool
    reply: str
    helpful: bool | None
    is_question: bool
    # The turn, if its reply came from the graph.
    traceable: int | None


@dataclass(frozen=True, slots=True)
class Card:
    group: Group
    # Each with the conversation in which it was last asked.
    questions: list[tuple[Wording, list[Exchange]]]
    more: int
    kinds: dict[str, int]
    intent: str
    stands_alone: bool
    suggestions: list[Suggestion]


def card_of(group: Group) -> Card | None:
    """None if its conversations have just been deleted."""
    wordings, more = wordings_of(group)
    items = group.items.in_bulk([each.item_id for each in wordings])
    if not items or len(items) < len(wordings):
        return None
    turns = _turns_around(list(items.values()))
    first = items[wordings[0].item_id]
    taps = Counter(
        turn.row_id
        for item in items.values()
        for turn in turns[item.pk]
        if turn.choice and turn.row_id and turn.pk > (item.turn_id or 0)
    )
    kinds = dict(group.items.values_list("kind").annotate(Count("pk")))
    return Card(
        group,
        [(each, [_exchange(turn, items[each.item_id]) for turn in turns[each.item_id]]) for each in wordings],
        more,
        {kind: kinds[kind] for kind in Kind.values if kind in kinds},
        "unclear" if first.intent == "unrelated" else first.intent,
        first.stands_alone,
        suggest(
            [each.text for each in wordings], first.row_id, [row_id for row_id, _count in taps.most_common(2)]
        ),
    )


def _turns_around(items: list[Item]) -> dict[int, list[Turn]]:
    """By item, in one query however long the conversations are."""
    asked = [item for item in items if item.turn_id]
    near = Q(pk__in=[])
    for item in asked:
        own = Turn.objects.filter(conversation=item.conversation).values("pk")
        near |= Q(pk__in=own.filter(pk__lt=item.turn_id).order_by("-pk")[:TURNS_BEFORE])
        near |= Q(pk__in=own.filter(pk__gte=item.turn_id).order_by("pk")[: TURNS_AFTER + 1])
    turns = list(Turn.objects.filter(near).order_by("pk"))
    return {item.pk: [turn for turn in turns if turn.conversation == item.conversation] for item in items}


def _exchange(turn: Turn, item: Item) -> Exchange:
    reply = turn.reply
    if turn.status == "answer":
        told = _title(reply)
    else:
        options = " / ".join(map(_title, reply["options"] or reply["related"]))
        told = f"{chat_wording.message(reply, None)} {options}"
    said = turn.text or (_title(reply) if turn.row_id else "")
    if turn.reason == "none_of_these":
        said = turn.text or _("None of these")
    traceable = turn.pk if turn.row_id or reply["options"] or reply["related"] else None
    return Exchange(said, bool(turn.choice), told, turn.helpful, turn.pk == item.turn_id, traceable)


def _title(row: dict[str, str]) -> str:
    return CASE_SEPARATOR.join(filter(None, [row["item"], row["case"]]))
