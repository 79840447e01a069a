"""The notes in force, held in memory so that an answer from the guide needs no query for them."""

from collections import defaultdict

from chatbot.desk.replies.models import StaffReply, in_force, stamp_of
from chatbot.polling import Poll

_notes: dict[str, list[StaffReply]] = {}
_stamp: object = None


def _refresh() -> None:
    global _notes, _stamp
    if (stamp := stamp_of(StaffReply.objects.filter(pinned=True))) != _stamp:
        _notes, _stamp = _by_row(), stamp


_poll = Poll(_refresh)


def notes_on(row_id: str) -> list[StaffReply]:
    _poll.run_if_due()
    return _notes.get(row_id, [])


def forget() -> None:
    """Let this process see a change that it has just made, without the usual wait."""
    global _stamp
    _stamp = None
    _poll.reset()


def _by_row() -> dict[str, list[StaffReply]]:
    notes = defaultdict(list)
    for note in in_force().filter(pinned=True).select_related("department").order_by("-dated", "-pk"):
        notes[note.row_id].append(note)
    return notes
