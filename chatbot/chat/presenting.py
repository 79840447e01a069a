"""Turns a stored reply into the object that every channel returns, in the reader's language."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone

from chatbot.answering.reply import Reply
from chatbot.chat import office, wording
from chatbot.desk.replies.showing import with_staff_words

# Replies that refuse nothing, so nobody needs to be called.
NOT_DECLINES = {"greeting", "thanks", "empty", "too_long", "malformed", "busy", "rate_limited"}


def bare_reply(reason: str) -> dict[str, Any]:
    """A "none" that the chat gives by itself, without the engine."""
    return asdict(Reply()) | {"reason": reason}


def present(
    reply: dict[str, Any],
    *,
    sample: bool,
    conversation: str = "",
    turn: int | None = None,
    message_id: str = "",
) -> dict[str, Any]:
    reply = with_staff_words(reply)
    profile = office.profile(timezone.localdate(), sample=sample) if _needs_office(reply) else None
    return reply | {
        "sections": [part | {"title": wording.section_title(part["key"])} for part in reply["sections"]],
        "message": wording.message(reply, profile),
        "office": profile,
        "conversation": conversation,
        "turn": turn,
        "message_id": message_id,
    }


def unreadable(reason: str = "malformed") -> dict[str, Any]:
    """The reply to input that is turned away unread. It belongs to no conversation."""
    return present(bare_reply(reason), sample=False)


def _needs_office(reply: dict[str, Any]) -> bool:
    if reply["status"] == "answer":
        return bool(reply["missing"] or reply["silent_on"]) or reply["intent"] in ("location", "method_time")
    return reply["status"] != "ask" and reply["reason"] not in NOT_DECLINES
