"""Staff's words in the chat. A turn stores none of them, so a withdrawal reaches old conversations too."""

import logging
from collections.abc import Iterable
from datetime import date
from typing import Any

from chatbot.answering.engine import Engine
from chatbot.desk.replies import published, shelf
from chatbot.desk.replies.models import MAX_QUESTION, StaffReply, in_force

MAX_SHOWN = 3
# Some of those found are dropped below.
MAX_FOUND = 6

log = logging.getLogger(__name__)


def with_close_replies(decline: dict[str, Any], question: str, engine: Engine, today: date) -> dict[str, Any]:
    """A decline becomes "related" where a published reply helps. A fault here leaves it a decline."""
    try:
        return _with_replies(decline, question, engine, today)
    except Exception:
        log.exception("Published replies could not be searched")
        return decline


def _with_replies(decline: dict[str, Any], question: str, engine: Engine, today: date) -> dict[str, Any]:
    indexed = published.ranking.current()
    found = indexed.search(question, MAX_FOUND)
    replies = _in_force(each.key for each in found)
    # By text: an office often sends many people the same words.
    chosen: dict[str, tuple[int, list[int]]] = {}
    for each in found:
        reply = replies.get(each.key)
        if (
            reply
            # The index lags a second behind an edit.
            and reply.revision == indexed.revisions[reply.pk]
            and (not reply.row_id or engine.directory.current(reply.row_id, today))
            # A lost passport and a lost driving licence differ by one character.
            and (not decline["service"] or _service_of(reply, engine, today) in ("", decline["service"]))
        ):
            chosen.setdefault(reply.text, (reply.pk, [reply.revision, each.start, each.end]))
    if not (shown := dict(list(chosen.values())[:MAX_SHOWN])):
        return decline
    marks = {str(pk): mark for pk, mark in shown.items()}
    return decline | {"status": "related", "replies": list(shown), "marks": marks}


def with_staff_words(reply: dict[str, Any]) -> dict[str, Any]:
    """Fill in `notes` and `replies` with what is in force now."""
    shown, ids = dict(reply), reply.get("replies", [])
    marks, replies = shown.pop("marks", {}), _in_force(ids)
    shown["notes"] = [_public(note) for note in shelf.notes_on(reply["row_id"])] if reply["row_id"] else []
    shown["replies"] = [_public(replies[pk], marks.get(str(pk))) for pk in ids if pk in replies]
    if reply["status"] == "related" and not (replies or reply["related"]):
        shown["status"] = "none"
    return shown


def _service_of(reply: StaffReply, engine: Engine, today: date) -> str:
    """A letter published in bulk has none stored: reading thousands would take many times the import."""
    service = reply.service or engine.answer(reply.question, today=today).reply.service
    if not service and reply.letter:
        # Its title may say no more than 咨询.
        return engine.answer(reply.letter.question[:MAX_QUESTION], today=today).reply.service
    return service


def _in_force(ids: Iterable[int]) -> dict[int, StaffReply]:
    if not (wanted := list(ids)):
        return {}
    return in_force().filter(pinned=False).select_related("department").in_bulk(wanted)


def _public(reply: StaffReply, mark: list[int] | None = None) -> dict[str, Any]:
    return {
        "question": reply.question,
        "text": reply.text,
        # The offsets hold only for the text that they were found in.
        "mark": mark[1:] if mark and mark[0] == reply.revision else None,
        "department": reply.department.name if reply.department else "",
        "date": reply.dated.isoformat(),
        "expires": reply.expires_on.isoformat(),
    }
