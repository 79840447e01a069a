"""The citizen's side. A ticket's token is its only key, so it travels in bodies and URL fragments."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Annotated, Any, Literal

import segno
from django.core.exceptions import ValidationError
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from chatbot.chat.shapes import Shape
from chatbot.chat.views import public_url
from chatbot.desk.tickets import asking
from chatbot.desk.tickets.models import Message, Ticket
from chatbot.desk.tickets.workdays import Calendar
from chatbot.security.addresses import sender_of

router = Router()


class NewTicket(BaseModel):
    conversation: str
    text: str
    turn: Annotated[int | None, Field(ge=0, lt=2**63)] = None
    message_id: str = ""
    phone: str = ""
    consent: bool = False


class Held(BaseModel):
    ticket: str


class FollowUp(Held):
    text: str
    message_id: str = ""


TicketMessage = TypedDict("TicketMessage", {"from": Literal["citizen", "staff"], "text": str, "at": str})


class CitizensTicket(Shape):
    ticket: str
    link: str
    number: int
    state: Ticket.State
    revision: int
    due: date | None
    messages: list[TicketMessage]


class Code(Shape):
    rows: list[str]


class Gone(Shape):
    gone: bool


class Refusal(Shape):
    message: str


def or_refusal(shape: type[Shape]) -> dict[Any, Any]:
    return {200: shape, frozenset({400, 404, 413, 429}): Refusal}


def explained(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        try:
            return view(request, **arguments)
        except ValidationError as error:
            status, message = 400, error.messages[0]
        except asking.TooManyError as error:
            status, message = 429, str(error)
        except Ticket.DoesNotExist:
            status, message = 404, _("There is no such question. The link is incomplete, or it was deleted.")
        return JsonResponse({"message": message, "gone": status == 404}, status=status)

    return guarded


@router.post("/open", response=or_refusal(CitizensTicket))
@explained
def open_ticket(request: HttpRequest, body: NewTicket) -> dict[str, Any]:
    return _shown(request, asking.open_ticket(**body.model_dump(), sender=sender_of(request)))


@router.post("/read", response=or_refusal(CitizensTicket))
@explained
def read(request: HttpRequest, body: Held) -> dict[str, Any]:
    return _shown(request, asking.find(body.ticket))


@router.post("/follow-up", response=or_refusal(CitizensTicket))
@explained
def follow_up(request: HttpRequest, body: FollowUp) -> dict[str, Any]:
    return _shown(request, asking.follow_up(body.ticket, body.text, message_id=body.message_id))


@router.post("/delete", response=or_refusal(Gone))
def delete(request: HttpRequest, body: Held) -> dict[str, bool]:
    asking.delete_ticket(body.ticket)
    return {"gone": True}


@router.post("/qr", response=or_refusal(Code))
@explained
def qr(request: HttpRequest, body: Held) -> dict[str, Any]:
    """As rows of modules: an image's address would put the token in access logs."""
    code = segno.make(_link(request, asking.find(body.ticket)), error="m", micro=False)
    return {"rows": ["".join(map(str, row)) for row in code.matrix_iter()]}


def _link(request: HttpRequest, ticket: Ticket) -> str:
    return f"{public_url(request, reverse('ticket'))}#{asking.token_of(ticket)}"


def _shown(request: HttpRequest, ticket: Ticket) -> dict[str, Any]:
    """Without the phone number, staff's names and their notes: a link may be passed on."""
    public = ticket.messages.filter(kind__in=[Message.Kind.CITIZEN, Message.Kind.STAFF])
    said = [
        ("citizen", ticket.question, ticket.created_at),
        *public.values_list("kind", "text", "created_at"),
    ]
    return {
        "ticket": asking.token_of(ticket),
        "link": _link(request, ticket),
        "number": ticket.pk,
        "state": ticket.state,
        "revision": ticket.revision,
        "due": Calendar().due(ticket.waiting_since) if ticket.state == Ticket.State.OPEN else None,
        "messages": [
            {"from": kind, "text": text, "at": f"{timezone.localtime(at):%Y-%m-%d %H:%M}"}
            for kind, text, at in said
        ],
    }
