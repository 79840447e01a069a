"""One ticket: its messages, the chat that led to it, and what staff can do next."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from chatbot.chat.models import Turn
from chatbot.desk.replies.admin.editing import edit_reply
from chatbot.desk.replies.models import MAX_TEXT, StaffReply
from chatbot.desk.tickets import handling
from chatbot.desk.tickets.admin.inbox import due_of
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.desk.tickets.workdays import Calendar
from chatbot.guides import live, roles
from chatbot.guides.admin.pages import page, show, user_of

TURNS_SHOWN = 10


class ResponseForm(forms.Form):
    text = forms.CharField(
        label=_("Your reply"), required=False, max_length=MAX_TEXT, widget=forms.Textarea({"rows": 6})
    )
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in handling.STATE_AFTER])
    seen = forms.IntegerField()


class AssignmentForm(forms.Form):
    department = forms.ModelChoiceField(
        Department.objects.all(), label=_("Department"), required=False, empty_label=_("Unassigned")
    )
    assignee = forms.ModelChoiceField(
        handling.colleagues(), label=_("Colleague"), required=False, empty_label=_("Unassigned")
    )


@page(roles.TICKETS, "GET", "POST")
def detail(request: HttpRequest, ticket_id: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=ticket_id)
    form = ResponseForm(request.POST or None, label_suffix="")
    if form.is_valid():
        kind, text, seen = (form.cleaned_data[name] for name in ("kind", "text", "seen"))
        try:
            handling.respond(ticket_id, Message.Kind(kind), text, author=user_of(request), seen=seen)
        except ValidationError as error:
            form.add_error("text", error)
            ticket.refresh_from_db()
        else:
            messages.success(
                request, _("Sent.") if kind == Message.Kind.STAFF else _("The ticket is closed.")
            )
            return redirect("admin:ticket", ticket_id)
    turns = Turn.objects.filter(conversation=ticket.conversation, created__lte=ticket.created_at)
    assigned = {"department": ticket.department_id, "assignee": ticket.assignee_id}
    return show(
        request,
        "tickets/detail.html",
        _("Ticket no. %s") % ticket.pk,
        ticket=ticket,
        said=ticket.messages.select_related("author"),
        due=due_of(ticket, Calendar()),
        row=live.engine().directory.rows.get(ticket.row_id),
        turns=list(turns.order_by("-id")[:TURNS_SHOWN])[::-1],
        form=form,
        assignment=AssignmentForm(initial=assigned, label_suffix=""),
    )


@page(roles.TICKETS, "POST")
def assign(request: HttpRequest, ticket_id: int) -> HttpResponse:
    get_object_or_404(Ticket, pk=ticket_id)
    form = AssignmentForm(request.POST)
    if form.is_valid():
        handling.assign(ticket_id, **form.cleaned_data, author=user_of(request))
        messages.success(request, _("The assignment is saved."))
    else:
        messages.error(request, _("That department or colleague is no longer available."))
    return redirect("admin:ticket", ticket_id)


@page(roles.TICKETS, "GET", "POST")
def publish(request: HttpRequest, ticket_id: int, message_id: int) -> HttpResponse:
    reply = get_object_or_404(Message, pk=message_id, ticket=ticket_id, kind=Message.Kind.STAFF)
    ticket = reply.ticket
    draft = StaffReply(question=ticket.question, text=reply.text, department=ticket.department)
    draft.row_id, draft.pinned = ticket.row_id, bool(ticket.row_id)
    return edit_reply(request, draft=draft)
