from datetime import timedelta

from django.contrib import messages
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.publishing import withdraw_reply
from chatbot.guides import roles
from chatbot.guides.admin.listing import in_views
from chatbot.guides.admin.pages import go_back, page, show
from chatbot.guides.admin.searching import containing

SOON = timedelta(days=14)


@page(roles.REPLIES)
def listing(request: HttpRequest) -> HttpResponse:
    today, published = timezone.localdate(), Q(state=StaffReply.State.LIVE)
    views = {
        "all": (_("All"), Q()),
        "suspended": (_("Needs review"), Q(state=StaffReply.State.SUSPENDED)),
        "live": (_("Showing"), published & Q(expires_on__gte=today)),
        "expiring": (_("Expiring soon"), published & Q(expires_on__range=(today, today + SOON))),
        "expired": (_("Past its last day"), published & Q(expires_on__lt=today)),
        "withdrawn": (_("Withdrawn"), Q(state=StaffReply.State.WITHDRAWN)),
        "written": (_("Written here"), Q(letter__isnull=True)),
        "letters": (_("From letters"), Q(letter__isnull=False)),
    }
    replies = StaffReply.objects.prefetch_related("author", "department")
    replies = replies.filter(containing(request, "question", "text", "row_title", "department__name"))
    # Thousands of letters would bury what staff wrote themselves.
    urgency = Case(When(views["suspended"][1], then=0), When(views["written"][1], then=1), default=2)
    return show(
        request,
        "replies/listing.html",
        _("Replies and notes"),
        **in_views(request, replies.order_by(urgency, "-pk"), views),
        today=today,
    )


@page(roles.REPLIES, "POST")
def withdraw(request: HttpRequest, reply_id: int) -> HttpResponse:
    withdraw_reply(reply_id)
    messages.success(request, _("Withdrawn. Citizens no longer see it."))
    return go_back(request, "admin:replies_staffreply_changelist")
