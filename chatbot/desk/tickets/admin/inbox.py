"""The list of tickets, the most urgent first."""

from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.desk.tickets.workdays import Calendar
from chatbot.guides import roles
from chatbot.guides.admin.listing import chosen_view, in_views
from chatbot.guides.admin.pages import page, show
from chatbot.guides.admin.searching import number_in


@dataclass
class Due:
    day: date
    words: str
    tone: str


def due_of(ticket: Ticket, calendar: Calendar) -> Due | None:
    if ticket.state != Ticket.State.OPEN:
        return None
    day, today = calendar.due(ticket.waiting_since), timezone.localdate()
    if day < today:
        late = calendar.between(day, today)
        return Due(day, _("Working days overdue: %s") % late if late else _("Overdue"), "bad")
    left = calendar.between(today, day)
    return Due(day, _("Working days left: %s") % left if left else _("Due today"), "warn" if left < 2 else "")


@page(roles.TICKETS)
def listing(request: HttpRequest) -> HttpResponse:
    calendar, today = Calendar(), timezone.localdate()
    waiting = Q(state=Ticket.State.OPEN)
    late = timezone.make_aware(datetime.combine(calendar.overdue_before(today), time.min))
    views = {
        "open": (_("Awaiting a reply"), waiting),
        "mine": (_("Assigned to me"), waiting & Q(assignee=request.user)),
        "unassigned": (_("Unassigned"), waiting & Q(assignee=None, department=None)),
        "late": (_("Overdue"), waiting & Q(waiting_since__lt=late)),
        "settled": (_("Dealt with"), ~waiting),
        "all": (_("All tickets"), Q()),
    }
    order = "-updated_at" if chosen_view(request, views) in ("settled", "all") else "waiting_since"
    tickets = Ticket.objects.filter(_searched(request)).select_related("department", "assignee")
    shown = in_views(request, tickets.order_by(order), views)
    years = {today.year, calendar.due(timezone.now()).year}
    return show(
        request,
        "tickets/inbox.html",
        _("Tickets"),
        **shown,
        lines=[(ticket, due_of(ticket, calendar)) for ticket in shown["page"]],
        departments=Department.objects.all(),
        unknown_years=[str(year) for year in sorted(years) if not calendar.knows(year)],
    )


def _searched(request: HttpRequest) -> Q:
    wanted = Q()
    if words := request.GET.get("q", "").replace("\x00", "").strip():
        followed = Message.objects.filter(ticket=OuterRef("pk"), text__icontains=words)
        wanted = Q(question__icontains=words) | Q(Exists(followed))
        if (number := number_in(request, "q")) is not None:
            wanted |= Q(pk=number) | Q(phone=words.removeprefix("#"))
    if (department := number_in(request, "department")) is not None:
        wanted &= Q(department=department)
    return wanted
