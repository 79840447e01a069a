"""What routing learns from: imported letters, and tickets whose department staff chose or confirmed."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from chatbot.desk.letters.models import Letter
from chatbot.desk.letters.stored import stored_letters
from chatbot.desk.routing.models import Duty
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.training.sources import LETTER, TICKET, key_of
from nlp import letters
from nlp.routing.requests import Example, Request

# Assigned automatically, and not yet confirmed or changed by staff.
UNCHECKED = Q(department__isnull=False, decision__department__isnull=False, decision__reviewed=False)


def numbers_in(keys: list[str], kind: str) -> list[int]:
    return [int(key.removeprefix(f"{kind}-")) for key in keys if key.startswith(kind)]


def has_departments() -> bool:
    return Department.objects.all()[1:].exists()


def department_names() -> dict[int, str]:
    return dict(Department.objects.values_list("pk", "name"))


def duty_texts() -> dict[int, str]:
    return dict(Duty.objects.order_by("pk").values_list("department", "text"))


def settled_tickets() -> QuerySet[Ticket]:
    return Ticket.objects.filter(department__isnull=False).exclude(UNCHECKED)


def settled_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(department__isnull=False)


def latest_examples(most: int) -> list[Example]:
    """Oldest first. Tickets come without their replies: see `with_replies`."""
    today = timezone.localdate()
    fields = "pk", "board", "title", "text", "date", "reply", "department"
    imported = settled_letters().order_by("-date", "-pk").values_list(*fields)[:most]
    # A mistyped year would make every other letter look old.
    examples = [
        Example(key_of(LETTER, pk), Request(board, title, text), min(date, today), reply, department)
        for pk, board, title, text, date, reply, department in imported
    ]
    tickets = settled_tickets().order_by("-pk").values_list("pk", "question", "created_at", "department")
    examples += [
        Example(key_of(TICKET, pk), Request("", "", question), timezone.localdate(at), "", department)
        for pk, question, at, department in tickets[:most]
    ]
    return sorted(examples, key=lambda example: example.date, reverse=True)[:most][::-1]


def unassigned_letters(most: int) -> dict[str, letters.Letter]:
    return dict([(key, letter) for key, letter in stored_letters().items() if not letter.department][-most:])


def with_replies(examples: list[Example]) -> list[Example]:
    numbers = numbers_in([example.key for example in examples], TICKET)
    answers = Message.objects.filter(kind=Message.Kind.STAFF, ticket__gte=min(numbers, default=0))
    replies = {key_of(TICKET, pk): text for pk, text in answers.values_list("ticket", "text")}
    return [example._replace(reply=replies.get(example.key, example.reply)) for example in examples]
