"""Names for what models learn from, by which a model is known to hold something that was deleted."""

from zlib import crc32

from chatbot.desk.letters.models import Letter
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.tickets.models import Ticket

TICKET, LETTER, REPLY = "ticket", "letter", "reply"


def key_of(kind: str, pk: int) -> str:
    return f"{kind}-{pk}"


def reply_key(pk: int, question: str, text: str) -> str:
    """Editing a reply deletes its old words, so it changes the key."""
    return f"{key_of(REPLY, pk)}-{crc32((question + text).encode())}"


def remaining_keys() -> set[str]:
    """Withdrawing is how staff delete a reply."""
    replies = StaffReply.objects.filter(letter=None).exclude(state=StaffReply.State.WITHDRAWN)
    return {
        *(key_of(TICKET, pk) for pk in Ticket.objects.values_list("pk", flat=True)),
        *(key_of(LETTER, pk) for pk in Letter.objects.values_list("pk", flat=True)),
        *(reply_key(*values) for values in replies.values_list("pk", "question", "text")),
    }
