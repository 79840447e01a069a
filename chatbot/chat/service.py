"""One turn of a conversation. The socket, the HTTP API and `wenban ask` all end up here."""

import json
import logging
import re
from time import perf_counter
from typing import Any

from django.db import DatabaseError, IntegrityError, OperationalError, transaction
from django.utils import timezone
from pydantic_core import to_jsonable_python

from chatbot.answering.engine import Engine
from chatbot.answering.reply import Context
from chatbot.chat import load, tokens
from chatbot.chat.models import Turn
from chatbot.chat.presenting import NOT_DECLINES, bare_reply, present, unreadable
from chatbot.database import first_value, without_waiting_for_disk
from chatbot.desk.replies.showing import with_close_replies
from chatbot.guides import live
from nlp.text.masking import mask_personal

MAX_CHARACTERS = 1000
# Databases refuse NULs and lone surrogates, and invisible characters would split a phone number.
_UNWANTED = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")

logger = logging.getLogger(__name__)


@load.counted()
def take_turn(
    text: str,
    conversation: str | None = None,
    *,
    message_id: str | None = None,
    choice: str = "",
    context: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Answer and store a message. A token that this server did not issue starts a new conversation.

    `context` takes the place of what the conversation's last turn left.
    """
    started = perf_counter()
    key = tokens.key_of(conversation)
    text = clean_input(text)
    turn = Turn(
        conversation=key or tokens.new_key(),
        message_id=clean_input(message_id or "")[:64],
        # Cut after masking, or the cut could leave half a number in the clear.
        text=mask_personal(text[: 2 * MAX_CHARACTERS])[:MAX_CHARACTERS],
        choice=clean_input(choice)[:MAX_CHARACTERS],
    )
    sample = False
    try:
        # A message that gets no further leaves the subject as it was.
        turn.context = context if context is not None else _last_context(key) if key else {}
        if len(text) > MAX_CHARACTERS:
            turn.reply = bare_reply("too_long")
        elif not (turn.text or turn.choice):
            turn.reply = bare_reply("empty")
        else:
            engine = live.engine()
            sample, turn.release = engine.sample, engine.release
            before = Context(**turn.context) if turn.context else None
            outcome = engine.answer(turn.text, before, choice=turn.choice, today=timezone.localdate())
            turn.reply, turn.context = to_jsonable_python([outcome.reply, outcome.context])
            turn.timings, turn.scores = outcome.timings, outcome.scores
            turn.reply = _or_staff_reply(turn, engine)
    except OperationalError as error:
        # Without the pointer and the last turn, an answer could be from an old release or the wrong row.
        logger.warning("The database cannot be read: %s", error)
        return unreadable("busy")
    except Exception:
        logger.exception("A question could not be answered")
        turn.reply = bare_reply("error") | {"release": turn.release}
    turn.timings = turn.timings | {"total": round((perf_counter() - started) * 1000, 3)}
    return present_turn(_store(turn), sample=sample)


def present_turn(turn: Turn, *, sample: bool) -> dict[str, Any]:
    token = tokens.token_for(turn.conversation)
    return present(turn.reply, sample=sample, conversation=token, turn=turn.pk, message_id=turn.message_id)


def clean_input(text: str) -> str:
    return _UNWANTED.sub("", text).strip()


def _or_staff_reply(turn: Turn, engine: Engine) -> dict[str, Any]:
    if turn.reply["status"] in ("answer", "ask") or turn.reply["reason"] in NOT_DECLINES:
        return turn.reply
    question = turn.text
    if turn.reply["reason"] == "none_of_these":
        earlier = Turn.objects.filter(conversation=turn.conversation).exclude(text="").order_by("-id")
        question = earlier.values_list("text", flat=True).first() or ""
    started = perf_counter()
    with load.spare_capacity() as spare:
        if not spare:
            return turn.reply
        reply = with_close_replies(turn.reply, question, engine, timezone.localdate())
    turn.timings = turn.timings | {"staff_replies": round((perf_counter() - started) * 1000, 2)}
    return reply


def _last_context(key: str) -> dict[str, Any]:
    latest = "SELECT context FROM chat_turn WHERE conversation = %s ORDER BY id DESC LIMIT 1"
    return dict(json.loads(first_value(latest, key) or "{}"))


def _store(turn: Turn) -> Turn:
    for name in ("status", "reason", "row_id", "intent", "release", "model"):
        setattr(turn, name, turn.reply[name])
    try:
        with without_waiting_for_disk(), transaction.atomic():
            turn.save()
    except IntegrityError:
        # A resend. Left to the constraint, it costs other turns no query and holds when two copies race.
        return Turn.objects.get(conversation=turn.conversation, message_id=turn.message_id)
    except DatabaseError:
        logger.exception("A turn was answered but could not be stored")
        # In the old conversation, a follow-up would be taken for one to the turn before this.
        turn.pk, turn.conversation = None, tokens.new_key()
    return turn
