"""Every limit on how often anonymous people may do something. docs/settings.md lists them.

A service hall shares one address. So an address gets far more than one person does, and its allowance is
split by use: whoever exhausts one part leaves the others to the rest of the hall.
"""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from chatbot.security.counters import Counters

LOGINS_PER_MINUTE = 60
SOCKETS_PER_ADDRESS = 1000
CONVERSATION_TICKETS_AN_HOUR = 3
FOLLOW_UPS_UNANSWERED = 5

counters = Counters(cache if settings.REDIS_URL else None)


def _admit(limits: Mapping[str, int]) -> bool:
    return not settings.RATE_LIMIT or counters.admit(limits)


def admit_question(address: str, conversation: str | None) -> bool:
    if conversation is None:
        return _admit({f"opening:{address}": settings.ADDRESS_PER_MINUTE})
    return _admit(
        {f"chat:{conversation}": settings.CHAT_PER_MINUTE, f"asking:{address}": settings.ADDRESS_PER_MINUTE}
    )


def admit_request(address: str, route: str) -> bool:
    # A page makes several small requests for each question, such as suggestions while typing.
    return _admit({f"{route}:{address}": 2 * settings.ADDRESS_PER_MINUTE})


def admit_login(address: str) -> bool:
    return _admit({f"login:{address}": LOGINS_PER_MINUTE})


def admit_socket(address: str, already_open: int) -> bool:
    return not settings.RATE_LIMIT or (already_open < SOCKETS_PER_ADDRESS and admit_request(address, "ws"))


def admit_frame(socket: str) -> bool:
    """Far above what a chat may ask: this stops a client that is told to wait and goes on sending."""
    return _admit({f"frames:{socket}": 10 * settings.CHAT_PER_MINUTE})


def admit_ticket(tickets: QuerySet[Any], conversation: str, sender: str) -> bool:
    """Tickets cost staff's time, so they are counted in the database, which forgets nothing at a restart."""
    recent = tickets.filter(created_at__gte=timezone.now() - timedelta(hours=1))
    return not settings.RATE_LIMIT or (
        recent.filter(conversation=conversation).count() < CONVERSATION_TICKETS_AN_HOUR
        and recent.filter(sender=sender).count() < settings.TICKETS_PER_HOUR
    )


def admit_follow_up(unanswered: int) -> bool:
    return not settings.RATE_LIMIT or unanswered < FOLLOW_UPS_UNANSWERED
