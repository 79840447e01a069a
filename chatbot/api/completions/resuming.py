"""Picks a conversation up from the history that a front end resends.

Each reply ends in a signed number. It names the stored turn, so "1" means the first option that the citizen
saw, even if the history was cut short or edited, or another guide has been published since. It is not the
conversation's token: a transcript that is passed on does not let its reader fetch or delete anything.
"""

import re
from dataclasses import asdict, replace
from typing import Any

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from chatbot.answering.reply import NONE_OF_THESE, Context
from chatbot.api.completions.text import label_of, sibling_label, title_of
from chatbot.chat import tokens
from chatbot.chat.models import Turn
from chatbot.chat.page_text import PAGE_TEXT
from chatbot.chat.service import MAX_CHARACTERS, clean_input
from chatbot.guides import live
from nlp.text.cleaning import normalise

_REFERENCE = re.compile(r"(?<!\d)(\d{1,18})-([0-9a-f]{12})(?![0-9a-f])", re.ASCII)
_SEPARATORS = re.compile(r"[\s·›()。.,、:!“”\"`\\]")
REPLAYED = 3


def reference_of(reply: dict[str, Any]) -> str:
    """Empty where the turn could not be stored."""
    key = tokens.key_of(reply["conversation"])
    return f"{reply['turn']}-{_signature(reply['turn'], key)}" if key and reply["turn"] else ""


def turn_named_in(message: str) -> Turn | None:
    found = _REFERENCE.findall(message)
    if not found:
        return None
    number, signature = found[-1]
    turn = Turn.objects.filter(pk=int(number)).first()
    return turn if turn and constant_time_compare(signature, _signature(turn.pk, turn.conversation)) else None


def _signature(turn: int, conversation: str) -> str:
    return salted_hmac("wenban.reply-number", f"{turn}.{conversation}", algorithm="sha256").hexdigest()[:12]


def choice_named(text: str, reply: dict[str, Any]) -> str:
    """What would be a tap on the page: the row that the text names, if it names exactly one on offer."""
    said = _bare(text)
    if reply["row_id"] and said in (_bare(_("all")), "all"):
        return str(reply["row_id"])
    if reply["options"] and said == _bare(str(PAGE_TEXT["noneOfThese"])):
        return NONE_OF_THESE
    # The row on show may share its name with a sibling in another district.
    cases = [*reply["siblings"], reply | {"hint": ""}] if reply["siblings"] else []
    named = set()
    for place, row in enumerate(reply["options"] or cases or reply["related"], 1):
        own = row["case"] or row["item"]
        names = [label_of(row), sibling_label(row), title_of(row), own, own.rpartition(" > ")[2]]
        if said and said in {_bare(name) for name in [*names, *(f"{place}{name}" for name in names)]}:
            named.add(row["row_id"])
    # A number is the option's place, even where a case happens to be called "2".
    return named.pop() if len(named) == 1 and not said.isdecimal() else ""


def _bare(text: str) -> str:
    return _SEPARATORS.sub("", normalise(text.replace(" > ", "")))


def subject_of(questions: list[str]) -> dict[str, Any]:
    """For a history without our numbers. Options are dropped: we cannot know which were shown."""
    engine, context = live.engine(), Context()
    for question in map(clean_input, questions[-REPLAYED:]):
        if 0 < len(question) <= MAX_CHARACTERS:
            context = replace(
                engine.answer(question, context, today=timezone.localdate()).context, options=[]
            )
    return asdict(context)
