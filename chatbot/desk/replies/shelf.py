"""The notes in force, held in memory so that an answer from the guide needs no query for them."""

from collections import defaultdict
from threading import Lock
from time import monotonic

from chatbot.desk.replies.models import StaffReply, in_force, stamp_of

# How long another process may lag behind a change.
CHECK_SECONDS = 1.0

_loading = Lock()
_notes: dict[str, list[StaffReply]] = {}
_stamp: object = None
_next_check = 0.0


def notes_on(row_id: str) -> list[StaffReply]:
    """While one thread looks for changes, the others go on with what they had."""
    global _notes, _stamp, _next_check
    if monotonic() >= _next_check and _loading.acquire(blocking=_stamp is None):
        try:
            if (stamp := stamp_of(StaffReply.objects.filter(pinned=True))) != _stamp:
                _notes, _stamp = _by_row(), stamp
            _next_check = monotonic() + CHECK_SECONDS
        finally:
            _loading.release()
    return _notes.get(row_id, [])


def forget() -> None:
    """Let this process see a change that it has just made, without the usual wait."""
    global _stamp, _next_check
    _stamp, _next_check = None, 0.0


def _by_row() -> dict[str, list[StaffReply]]:
    notes = defaultdict(list)
    for note in in_force().filter(pinned=True).select_related("department").order_by("-dated", "-pk"):
        notes[note.row_id].append(note)
    return notes
