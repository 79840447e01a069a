"""What staff do with a ticket."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from chatbot.chat.service import clean_input
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.desk.tickets.signals import assigned_by_staff
from chatbot.guides import roles

STATE_AFTER = {
    Message.Kind.STAFF: Ticket.State.ANSWERED,
    Message.Kind.PHONED: Ticket.State.PHONED,
    Message.Kind.CLOSED: Ticket.State.CLOSED,
}


@transaction.atomic
def respond(ticket_id: int, kind: Message.Kind, text: str, *, author: User, seen: int) -> Message:
    """Reply, or close with a note for colleagues. `seen` is the revision that the author has read."""
    ticket = Ticket.objects.select_for_update().get(pk=ticket_id)
    text = clean_input(text).replace("\r\n", "\n")
    if kind == Message.Kind.STAFF and not text:
        raise ValidationError(_("Write the reply first."))
    if ticket.revision != seen:
        raise ValidationError(_("Nothing was sent: there is a new message above. Read it, then send again."))
    ticket.assignee = ticket.assignee or author
    ticket.move_to(STATE_AFTER[kind])
    return ticket.messages.create(kind=kind, text=text, author=author)


@transaction.atomic
def assign(
    ticket_id: int, department: Department | None, assignee: User | None, *, author: User | None
) -> None:
    """No author means the routing model."""
    ticket = Ticket.objects.select_for_update().get(pk=ticket_id)
    if (ticket.department, ticket.assignee) != (department, assignee):
        ticket.department, ticket.assignee = department, assignee
        ticket.save()
        names = " · ".join(str(each) for each in (department, assignee) if each)
        ticket.messages.create(kind=Message.Kind.ASSIGNED, text=names or "—", author=author)
    if author:
        assigned_by_staff.send(Ticket, ticket=ticket)


def colleagues() -> QuerySet[User]:
    """Those who could open a ticket assigned to them."""
    codename = roles.TICKETS.partition(".")[2]
    allowed = Q(is_superuser=True) | Q(groups__permissions__codename=codename)
    allowed |= Q(user_permissions__codename=codename)
    return User.objects.filter(allowed, is_active=True, is_staff=True).distinct().order_by("username")
