"""The list of letters, and what staff do with one."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.letters.publishing import delete_letters, draft_of
from chatbot.desk.replies.admin.editing import edit_reply
from chatbot.desk.replies.models import StaffReply
from chatbot.guides import roles
from chatbot.guides.admin.listing import in_views
from chatbot.guides.admin.pages import go_back, page, show
from chatbot.guides.admin.searching import containing, number_in

LIST = "admin:letters_letter_changelist"


def showing(letter: str = "") -> Q:
    """That citizens see a letter's reply. `letter` is the path to it from another model."""
    reply = f"{letter}published_as__"
    return Q((f"{reply}state", StaffReply.State.LIVE), (f"{reply}expires_on__gte", timezone.localdate()))


@page(roles.LETTERS)
def listing(request: HttpRequest) -> HttpResponse:
    views = {
        "all": (_("All"), Q()),
        "unpublished": (_("Not published"), Q(published_as__isnull=True, dismissed=False)),
        "showing": (_("Showing"), showing()),
        "dismissed": (_("Dismissed"), Q(published_as__isnull=True, dismissed=True)),
    }
    letters = Letter.objects.filter(containing(request, "title", "text", "reply", "department__name"))
    batch = None
    if (number := number_in(request, "batch")) is not None:
        letters = letters.filter(batch=(batch := get_object_or_404(Batch, pk=number)))
    letters = letters.prefetch_related("department", "published_as").order_by("-date", "-pk")
    return show(
        request,
        "letters/listing.html",
        _("All letters"),
        **in_views(request, letters, views),
        batch=batch,
        today=timezone.localdate(),
    )


@page(roles.LETTERS, "GET", "POST")
def publish(request: HttpRequest, letter_id: int) -> HttpResponse:
    letter = get_object_or_404(Letter, pk=letter_id)
    if published := StaffReply.objects.filter(letter=letter).first():
        return edit_reply(request, reply_id=published.pk)
    return edit_reply(request, draft=draft_of(letter))


@page(roles.LETTERS, "POST")
def dismiss(request: HttpRequest, letter_id: int) -> HttpResponse:
    dismissed = "undo" not in request.POST
    Letter.objects.filter(pk=letter_id).update(dismissed=dismissed)
    if dismissed:
        messages.success(request, _("Dismissed. You can bring it back under “All letters”."))
    return go_back(request, LIST)


@page(roles.LETTER_FILES, "POST")
def delete(request: HttpRequest, letter_id: int) -> HttpResponse:
    delete_letters([letter_id])
    messages.success(request, _("Deleted, with whatever was published from it."))
    return go_back(request, LIST)
