"""What the pages of one draft share."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin import wording
from chatbot.guides.admin.overview import unfinished_drafts
from chatbot.guides.admin.pages import View, page, show
from chatbot.guides.drafts.checking import current_check
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.doubts import doubts
from chatbot.guides.drafts.links import count_doubtful
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft, Operation
from chatbot.guides.stored import live_guides
from chatbot.prose.models import is_prose
from chatbot.prose.review import Review


def draft_page(
    *methods: str, permission: str = roles.EDIT, needs_rows: bool = True, keeps_input: bool = False
) -> Callable[[View], View]:
    """Hands the view its draft, or sends the admin to the step that the draft is at.

    With `keeps_input` a POST always reaches the view, which shows its form again if it is refused.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def with_draft(request: HttpRequest, draft_id: UUID, **arguments: Any) -> HttpResponse:
            # Asked first: work that ends between the two queries then leaves the draft newer, not older.
            running = Operation.objects.filter(
                draft=draft_id, state__in=Operation.UNFINISHED, due_at__lte=timezone.now()
            )
            busy = running.exclude(kind=Operation.Kind.CHECK).first()
            draft = get_object_or_404(Draft, pk=draft_id)
            if keeps_input and request.method == "POST":
                return view(request, draft, **arguments)
            if draft.state in (Draft.State.PUBLISHED, Draft.State.DISCARDED):
                return show(request, "closed", draft.guide, draft=draft)
            if busy and request.method == "POST":
                raise RefusedError(_("The draft is being read or published, so nothing was changed."))
            if busy:
                return redirect("guides:operation", busy.pk)
            # A command has nobody to ask, so its table goes straight to the preview.
            unconfirmed = not draft.confirmed_at and (draft.author_id or is_prose(draft))
            if needs_rows and draft.filename and (draft.fault or unconfirmed):
                return redirect("guides:columns", draft.pk)
            return view(request, draft, **arguments)

        return page(permission, *methods)(with_draft)

    return decorate


def show_tab(request: HttpRequest, content: Content, tab: str, **context: Any) -> HttpResponse:
    draft = content.draft
    check = current_check(draft)
    checked = check.state == Operation.State.DONE
    if checked and Draft.objects.values_list("findings", flat=True).get(pk=draft.pk) != draft.findings:
        # The check ended while this page was being made from the earlier findings.
        return redirect(request.get_full_path())
    doubtful = count_doubtful(content)
    tabs = [
        ("draft", _("Changes"), len(content.changes)),
        ("warnings", _("Warnings"), len(doubts(content)) or (0 if checked else None)),
        ("links", _("Links and hints"), _("%s to check") % doubtful if doubtful else None),
        ("merges", _("Merge duplicates"), None),
        ("replay", _("Affected answers"), len(draft.findings.get("differences", ())) if checked else None),
        ("try", _("Try it"), None),
        ("rows", _("All rows"), len(content.rows)),
    ]
    return show(
        request,
        f"draft/{tab}",
        _("Preview and publish"),
        draft=draft,
        content=content,
        review=Review.of(content),
        check=check,
        checked=checked,
        editable=draft.state == Draft.State.OPEN,
        summary=wording.tallies(content.counts, wording.CHANGES),
        mostly_removed=2 * content.counts.get("removed", 0) > len(content.live.rows),
        replaces_sample=draft.filename and live_guides().filter(sample=True).exists(),
        rivals=[other for other in unfinished_drafts(guide=draft.guide) if other != draft],
        publishing=draft.operations.filter(kind=Operation.Kind.PUBLISH).order_by("pk").last(),
        tabs=[
            {
                "url": reverse(f"guides:{name}", args=[draft.pk]),
                "title": title,
                "count": count,
                "on": name == tab,
            }
            for name, title, count in tabs
        ],
        step=3 if draft.filename else 0,
        **context,
    )
