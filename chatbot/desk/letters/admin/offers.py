"""Letters that are offered to staff: to publish, or to answer a ticket with."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.desk.letters.demand import RECENT
from chatbot.desk.letters.models import Demand
from chatbot.desk.letters.screening import Screen
from chatbot.desk.letters.suggesting import suggestions_for
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.review.models import Item
from chatbot.desk.tickets.models import Message, Ticket
from chatbot.guides import roles
from chatbot.guides.admin.pages import page, paged, show


@page(roles.LETTERS)
def queue(request: HttpRequest) -> HttpResponse:
    # What a colleague has just dealt with leaves at once, not at the next count.
    settled = StaffReply.objects.exclude(state=StaffReply.State.LIVE, expires_on__lt=timezone.localdate())
    waiting = Demand.objects.filter(letter__dismissed=False).exclude(letter__published_as__in=settled)
    shown = paged(
        request,
        waiting.select_related("letter__department", "letter__published_as").order_by("-weight", "pk"),
    )
    items, tickets, screen = {}, {}, Screen()
    if request.user.has_perm(roles.REVIEW):
        items = Item.objects.in_bulk([pk for demand in shown for pk in demand.item_ids])
    if request.user.has_perm(roles.TICKETS):
        tickets = Ticket.objects.in_bulk([pk for demand in shown for pk in demand.ticket_ids])
    lines = [
        {
            "letter": demand.letter,
            "citizens": demand.citizens,
            "personal": screen.is_personal(demand.letter),
            "examples": [items[pk].text for pk in demand.item_ids if pk in items]
            + [tickets[pk].question for pk in demand.ticket_ids if pk in tickets],
        }
        for demand in shown
    ]
    return show(
        request,
        "letters/queue.html",
        _("Letters to publish"),
        page=shown,
        lines=lines,
        days=RECENT.days,
        today=timezone.localdate(),
    )


@page(roles.LETTERS)
def suggestions(request: HttpRequest, ticket_id: int) -> HttpResponse:
    """A part of the ticket's page, fetched apart because it waits while the index is being built."""
    if not request.user.has_perm(roles.TICKETS):
        raise PermissionDenied
    ticket = get_object_or_404(Ticket, pk=ticket_id)
    latest = ticket.messages.filter(kind=Message.Kind.CITIZEN).values_list("text", flat=True).last()
    found = suggestions_for(f"{ticket.question}\n{latest or ''}".strip())
    return render(request, "letters/suggestions.html", {"suggestions": found, "today": timezone.localdate()})
