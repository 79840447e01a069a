"""What a citizen does with a ticket. Bad input is a ValidationError, worded for the citizen."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from chatbot.chat import tokens
from chatbot.chat.models import Turn
from chatbot.chat.service import MAX_CHARACTERS, clean_input
from chatbot.chat.wording import REASONS
from chatbot.desk.tickets.models import Message, Ticket
from chatbot.locks import take_turns
from chatbot.security import limits
from nlp.text.masking import mask_personal

PURPOSE = "ticket"
_PHONE = re.compile(r"(?:\+?86)?(?:1[3-9]\d{9}|0\d{9,11})|(?:\+|00)(?!86)\d{7,15}", re.ASCII)


class TooManyError(Exception):
    """The message is for the citizen."""


def token_of(ticket: Ticket) -> str:
    return tokens.token_for(ticket.key, PURPOSE)


def key_of(token: str) -> str:
    return tokens.key_of(token, PURPOSE) or ""


def find(token: str) -> Ticket:
    return Ticket.objects.get(key=key_of(token))


@transaction.atomic
def open_ticket(
    conversation: str,
    text: str,
    *,
    sender: str,
    message_id: str = "",
    turn: int | None = None,
    phone: str = "",
    consent: bool = False,
) -> Ticket:
    chat = tokens.key_of(conversation)
    if chat is None:
        raise ValidationError(_("This chat has ended. Please start a new one."))
    question, phone = _words(text), _phone(phone, consent)
    # A resend arrives at the same key, and so at the ticket that it has already made.
    seed = f"{chat}.{clean_input(message_id) or tokens.new_key()}"
    key = salted_hmac("wenban.ticket-key", seed, algorithm="sha256").hexdigest()[:32]
    take_turns("new ticket")
    if not (
        Ticket.objects.filter(key=key).exists() or limits.admit_ticket(Ticket.objects.all(), chat, sender)
    ):
        raise TooManyError(_("Too many questions were left just now. Please try later, or call the office."))
    asked_at = Turn.objects.filter(conversation=chat, pk=turn or 0)
    fields = {
        "conversation": chat,
        "row_id": asked_at.values_list("row_id", flat=True).first() or "",
        "sender": sender,
        "question": question,
        "phone": phone,
        "consented_at": timezone.now() if phone else None,
    }
    return Ticket.objects.get_or_create(key=key, defaults=fields)[0]


@transaction.atomic
def follow_up(token: str, text: str, *, message_id: str = "") -> Ticket:
    """Reopens a settled ticket with a new due date. One that is still waiting keeps its place."""
    ticket = Ticket.objects.select_for_update().get(key=key_of(token))
    words, message_id = _words(text), clean_input(message_id)[:64]
    if message_id and ticket.messages.filter(message_id=message_id).exists():
        return ticket
    unanswered = ticket.messages.filter(kind=Message.Kind.CITIZEN, created_at__gte=ticket.waiting_since)
    if ticket.state == Ticket.State.OPEN and not limits.admit_follow_up(unanswered.count()):
        raise TooManyError(_("Staff have your messages. Please wait for their reply before adding more."))
    if ticket.state != Ticket.State.OPEN:
        ticket.waiting_since = timezone.now()
    ticket.messages.create(kind=Message.Kind.CITIZEN, text=words, message_id=message_id)
    ticket.move_to(Ticket.State.OPEN)
    return ticket


def delete_ticket(token: str) -> None:
    Ticket.objects.filter(key=key_of(token)).delete()


def _words(text: str) -> str:
    text = clean_input(text)
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise ValidationError(REASONS["too_long" if text else "empty"])
    return mask_personal(text)


def _phone(typed: str, consent: bool) -> str:
    phone = re.sub(r"[\s()-]", "", unicodedata.normalize("NFKC", clean_input(typed)))
    if phone and not _PHONE.fullmatch(phone):
        raise ValidationError(_("Please check the phone number. A landline needs its area code."))
    if phone and not consent:
        raise ValidationError(_("Please agree to be called, or leave the phone number out."))
    return phone
