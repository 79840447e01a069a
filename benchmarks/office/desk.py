"""Accounts, tickets, letters and replies."""

from collections.abc import Sequence
from datetime import timedelta
from secrets import token_hex

from django.contrib.auth.models import Group, User
from django.utils import timezone

from benchmarks.office.chats import DAYS
from benchmarks.office.plan import Size, Texts, cycled, serial
from chatbot.chat.models import Turn
from chatbot.desk.letters.models import Batch, Demand, Letter
from chatbot.desk.letters.publishing import draft_of
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.review.models import Item
from chatbot.desk.routing.models import Decision, Duty
from chatbot.desk.tickets.models import CalendarEntry, Department, Message, Ticket
from chatbot.guides import roles
from chatbot.security import api_tokens
from chatbot.security.models import FailedLogin
from nlp.routing.samples import sample_duties

LETTERS_A_FILE = 1700


def add_accounts(wanted: int) -> list[User]:
    staff, today = Group.objects.get(name=roles.STAFF), timezone.localdate()
    users = User.objects.bulk_create(User(username=f"职员{serial()}", is_staff=True) for _ in range(wanted))
    staff.user_set.add(*users)
    for user in users:
        api_tokens.issue(user, "工单系统")
        FailedLogin.objects.create(username=user.username, ip_address="127.0.0.1", failures_since_start=1)
        day = today - timedelta(user.pk * 7)
        CalendarEntry.objects.create(name="假日", first_day=day, last_day=day)
    return users


def add_departments(wanted: int) -> None:
    missing = range(wanted - Department.objects.count())
    Department.objects.bulk_create(Department(name=f"第{serial()}分局") for _ in missing)
    samples = list(sample_duties().values())
    Duty.objects.bulk_create(
        Duty(department=department, text=samples[department.pk % len(samples)], sample=True)
        for department in Department.objects.filter(duty=None)
    )


def add_tickets(size: Size, texts: Texts, users: Sequence[User]) -> None:
    """One in four still waits, and half of those have no department."""
    departments, now = list(Department.objects.all()), timezone.now()
    conversation, tickets = Turn.objects.latest("pk").conversation, []
    for place, (_, letter) in enumerate(cycled(texts.letters, size.tickets)):
        at = now - timedelta(DAYS) * (1 - place / size.tickets)
        ticket = Ticket(key=token_hex(16), conversation=conversation, question=letter.text or letter.title)
        ticket.created_at = ticket.waiting_since = ticket.updated_at = at
        if place % 4:
            ticket.state = Ticket.State.ANSWERED
        if place % 8:
            ticket.department, ticket.assignee = (
                departments[place % len(departments)],
                users[place % len(users)],
            )
        tickets.append(ticket)
    Ticket.objects.bulk_create(tickets)
    Message.objects.bulk_create(
        Message(ticket=ticket, kind=kind, text=letter.reply, author=ticket.assignee)
        for ticket, (_, letter) in zip(tickets, cycled(texts.letters, size.tickets), strict=True)
        for kind in (Message.Kind.ASSIGNED, Message.Kind.STAFF)
        if ticket.department
    )
    Decision.objects.bulk_create(
        Decision(ticket=ticket, department=ticket.department, confidence=0.9, reviewed=bool(place % 10))
        for place, ticket in enumerate(tickets[1::2])
    )


def add_letters(size: Size, texts: Texts, users: Sequence[User]) -> None:
    """Nine in ten are published. Staff have written one reply of their own for every fifty."""
    departments, today = dict(Department.objects.values_list("name", "pk")), timezone.localdate()
    files = [
        Batch.objects.create(filename=f"来信{serial()}.xlsx", author=users[place % len(users)])
        for place in range(max(len(users) // 5, size.letters // LETTERS_A_FILE, 1))
    ]
    letters = Letter.objects.bulk_create(
        Letter(
            batch=files[place * len(files) // size.letters],
            fingerprint=token_hex(32),
            date=each.date - timedelta(copy),
            department_id=departments.get(each.department or ""),
            **{name: getattr(each, name) for name in ("board", "title", "text", "reply")},
        )
        for place, (copy, each) in enumerate(cycled(texts.letters, size.letters))
    )
    replies = [draft_of(letter) for place, letter in enumerate(letters) if place % 10]
    replies += [StaffReply(question=each.title, text=each.reply, dated=today) for each in letters[::50]]
    for place, reply in enumerate(replies):
        reply.author, reply.expires_on = users[place % len(users)], today + timedelta(place % 400 - 20)
    StaffReply.objects.bulk_create(replies)
    items, tickets = (list(model.objects.values_list("pk", flat=True)[:2]) for model in (Item, Ticket))
    Demand.objects.bulk_create(
        Demand(letter=letter, citizens=2, weight=letter.pk % 7, item_ids=items, ticket_ids=tickets)
        for letter in letters[:20_000:10]
    )
