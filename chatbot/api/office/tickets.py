"""Staff's side of tickets, for an office that works on them in its own system."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from chatbot.api.office.access import Id, Page, Text, Window, gives, needs, page_of
from chatbot.desk.replies.models import MAX_TEXT
from chatbot.desk.tickets import handling
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.desk.tickets.workdays import Calendar
from chatbot.guides import roles
from chatbot.guides.admin.pages import user_of

router = Router()


class Said(BaseModel):
    kind: Message.Kind
    text: str
    author: str | None
    created_at: datetime


class StaffTicket(BaseModel):
    """Without the citizen's link and conversation, which would let the reader act as the citizen."""

    id: int
    state: Ticket.State
    revision: int
    question: str
    phone: str
    row_id: str
    department: str | None
    assignee: str | None
    created_at: datetime
    updated_at: datetime
    due: date | None
    messages: list[Said]


class Wanted(Window):
    state: Literal["", *Ticket.State.values] = ""  # type: ignore[valid-type]


class StaffResponse(BaseModel):
    kind: Literal["staff", "phoned", "closed"] = Field(
        "staff", description="Only `staff` reaches the citizen"
    )
    text: Annotated[Text, Field(max_length=MAX_TEXT)] = ""
    seen: Id = Field(description="The revision that you read. If there is a newer one, nothing is sent.")


class Assignment(BaseModel):
    department: Text | None = Field(description="Its name")
    assignee: Text | None = Field(description="An account's name")


def _tickets() -> QuerySet[Ticket]:
    said = Prefetch("messages", Message.objects.select_related("author"))
    return Ticket.objects.select_related("department", "assignee").prefetch_related(said)


def _name(thing: object) -> str | None:
    return None if thing is None else str(thing)


def _shown(ticket: Ticket, calendar: Calendar) -> StaffTicket:
    copied = ("id", "state", "revision", "question", "phone", "row_id", "created_at", "updated_at")
    return StaffTicket(
        **{name: getattr(ticket, name) for name in copied},
        department=_name(ticket.department),
        assignee=_name(ticket.assignee),
        due=calendar.due(ticket.waiting_since) if ticket.state == Ticket.State.OPEN else None,
        messages=[
            Said(
                kind=Message.Kind(each.kind),
                text=each.text,
                author=_name(each.author),
                created_at=each.created_at,
            )
            for each in ticket.messages.all()
        ],
    )


@router.get("/tickets", auth=needs(roles.TICKETS), response=gives(Page[StaffTicket]))
def list_tickets(request: HttpRequest, wanted: Query[Wanted]) -> dict[str, Any]:
    found, calendar = _tickets().filter(state=wanted.state) if wanted.state else _tickets(), Calendar()
    return page_of(found, wanted, lambda ticket: _shown(ticket, calendar))


@router.get("/tickets/{int:ticket_id}", auth=needs(roles.TICKETS), response=gives(StaffTicket))
def read_ticket(request: HttpRequest, ticket_id: int) -> StaffTicket:
    return _shown(get_object_or_404(_tickets(), pk=ticket_id), Calendar())


@router.post("/tickets/{int:ticket_id}/respond", auth=needs(roles.TICKETS), response=gives(StaffTicket))
def respond_to_ticket(request: HttpRequest, ticket_id: int, body: StaffResponse) -> StaffTicket:
    get_object_or_404(Ticket, pk=ticket_id)
    handling.respond(ticket_id, Message.Kind(body.kind), body.text, author=user_of(request), seen=body.seen)
    return read_ticket(request, ticket_id)


@router.post("/tickets/{int:ticket_id}/assign", auth=needs(roles.TICKETS), response=gives(StaffTicket))
def assign_ticket(request: HttpRequest, ticket_id: int, body: Assignment) -> StaffTicket:
    """Null leaves it unassigned."""
    get_object_or_404(Ticket, pk=ticket_id)
    department = Department.objects.filter(name=body.department or "").first()
    assignee = handling.colleagues().filter(username=body.assignee or "").first()
    if (body.department and not department) or (body.assignee and not assignee):
        raise HttpError(409, "No such department, or no such account that works on tickets")
    handling.assign(ticket_id, department, assignee, author=user_of(request))
    return read_ticket(request, ticket_id)


@router.get("/departments", auth=needs(roles.TICKETS), response=gives(list[str]))
def list_departments(request: HttpRequest) -> list[str]:
    return list(Department.objects.values_list("name", flat=True))
