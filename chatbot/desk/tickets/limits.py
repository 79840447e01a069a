"""How much anonymous people may write. Counts come from the database, so they hold across processes."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from chatbot.desk.tickets.models import Message, Ticket
from chatbot.security.addresses import address_of

HOUR = timedelta(hours=1)
CONVERSATION_TICKETS_AN_HOUR = 3
FOLLOW_UPS_UNANSWERED = 5


class TooManyError(Exception):
    """The message is for the citizen."""


def sender_of(request: HttpRequest) -> str:
    return salted_hmac("wenban.sender", address_of(request), algorithm="sha256").hexdigest()[:32]


def check_new_ticket(conversation: str, sender: str) -> None:
    """A service hall shares one address, so an address gets far more than one person does."""
    recent = Ticket.objects.filter(created_at__gte=timezone.now() - HOUR)
    if settings.RATE_LIMIT and (
        recent.filter(conversation=conversation).count() >= CONVERSATION_TICKETS_AN_HOUR
        or recent.filter(sender=sender).count() >= settings.TICKETS_PER_HOUR
    ):
        raise TooManyError(_("Too many questions were left just now. Please try later, or call the office."))


def check_follow_up(ticket: Ticket) -> None:
    unanswered = ticket.messages.filter(kind=Message.Kind.CITIZEN, created_at__gte=ticket.waiting_since)
    if (
        settings.RATE_LIMIT
        and ticket.state == Ticket.State.OPEN
        and unanswered.count() >= FOLLOW_UPS_UNANSWERED
    ):
        raise TooManyError(_("Staff have your messages. Please wait for their reply before adding more."))
