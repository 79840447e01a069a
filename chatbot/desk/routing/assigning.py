"""Gives tickets their departments: at a key press, or automatically where the office has turned that on."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _

from chatbot.desk.routing import advising
from chatbot.desk.routing.examples import UNCHECKED, has_departments
from chatbot.desk.routing.models import Decision, Policy
from chatbot.desk.tickets import handling
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.training.jobs import ROUTING
from chatbot.training.models import ModelVersion
from nlp.routing.advice import Advice

# The office's choice is read again after so many.
BATCH = 50
# The brake looks at so many automatic assignments, and one or two mistakes never set it.
WATCHED, FEWEST_WATCHED = 100, 40


def unassigned() -> QuerySet[Ticket]:
    return Ticket.objects.filter(state=Ticket.State.OPEN, department=None)


def unchecked() -> QuerySet[Ticket]:
    return Ticket.objects.filter(UNCHECKED)


@transaction.atomic
def choose(ticket_id: int, department: Department, *, seen: int | None, author: User) -> None:
    """`seen` is the department that the author's page showed. A colleague's choice since then stays."""
    ticket = Ticket.objects.select_for_update().get(pk=ticket_id)
    if ticket.department_id not in (seen, department.pk) and not unchecked().filter(pk=ticket_id).exists():
        raise ValidationError(_("Nothing was changed: a colleague has just assigned %s.") % ticket)
    handling.assign(ticket_id, department, ticket.assignee, author=author)


def note_review(ticket: Ticket, **others: Any) -> None:
    Decision.objects.filter(ticket=ticket).update(reviewed=True)


def is_braked(precision: int) -> bool:
    """Whether staff have corrected more than the precision allows since the newest model was trained.

    A threshold comes from the past, and does not know that a duty has moved.
    """
    trained = ModelVersion.objects.filter(part=ROUTING).order_by("-pk").values("created_at")[:1]
    made = Decision.objects.filter(department__isnull=False, created_at__gte=Subquery(trained))
    latest = made.order_by("-pk").values_list("department", "ticket__department")[:WATCHED]
    corrected = sum(chosen != now for chosen, now in latest)
    return 100 * corrected > (100 - precision) * max(len(latest), FEWEST_WATCHED)


def assign_automatically() -> int:
    """Looks at one batch of new tickets, and says how many there were."""
    precision = Policy.current().precision
    tickets = list(_untouched().order_by("pk")[:BATCH]) if precision and has_departments() else []
    if not tickets or is_braked(precision) or not (adviser := advising.adviser()).router:
        return 0
    for ticket in tickets:
        _decide(ticket.pk, advising.advise(adviser, ticket), precision)
    return len(tickets)


def _untouched() -> QuerySet[Ticket]:
    """Staff who took a department off a ticket meant it."""
    return unassigned().filter(assignee=None, decision=None).exclude(messages__kind=Message.Kind.ASSIGNED)


@transaction.atomic
def _decide(ticket_id: int, advice: Advice, precision: int) -> None:
    ticket = Ticket.objects.select_for_update().filter(pk=ticket_id).first()
    # Staff, the citizen or another worker may have been quicker.
    if ticket is None or not _untouched().filter(pk=ticket_id).exists():
        return
    department = None
    if precision in advice.safe_at:
        department = Department.objects.filter(pk=advice.suggestions[0].department).first()
    Decision.objects.create(ticket=ticket, department=department, confidence=advice.confidence)
    if department:
        handling.assign(ticket_id, department, None, author=None)
