"""One page for the live guides, and the same as a tab of each draft."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from chatbot.fusion import deciding, surveys
from chatbot.fusion.listing import listing
from chatbot.fusion.models import Decision, Kind
from chatbot.fusion.scope import Scope
from chatbot.guides import roles
from chatbot.guides.admin.draft_pages import draft_page, show_tab
from chatbot.guides.admin.pages import go_back, page, show, user_of
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from chatbot.locks import take_turns


@page(roles.EDIT)
def live_merges(request: HttpRequest) -> HttpResponse:
    return show(
        request, "fusion/merges.html", _("Merge duplicates"), editable=True, **_panel(request, Scope())
    )


@draft_page()
def draft_merges(request: HttpRequest, draft: Draft) -> HttpResponse:
    scope = Scope(draft)
    assert scope.content
    return show_tab(request, scope.content, "merges", **_panel(request, scope))


def _panel(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    arguments = [scope.draft.pk] if scope.draft else []
    urls = {f"{name}_url": reverse(f"fusion:{name}", args=arguments) for name in ("survey", "decide")}
    survey = surveys.survey_if_quick(scope)
    return urls | (listing(request, scope, survey) if survey else {"surveying": True})


def _scope(draft_id: UUID | None) -> Scope:
    unpublished = Draft.objects.filter(state__in=Draft.UNFINISHED)
    return Scope(get_object_or_404(unpublished, pk=draft_id) if draft_id else None)


@page(roles.EDIT)
def survey(request: HttpRequest, draft_id: UUID | None = None) -> HttpResponse:
    """The progress bar asks this, and the request itself does the work."""
    finished = surveys.survey_unless_busy(_scope(draft_id)) is not None
    return JsonResponse({"finished": finished, "stage": "", "share": 0.5})


@page(roles.EDIT, "POST")
def decide(request: HttpRequest, draft_id: UUID | None = None) -> HttpResponse:
    scope = _scope(draft_id)
    try:
        _decide(request, scope)
    except RefusedError as error:
        messages.error(request, str(error))
    return go_back(request, "guides:merges", draft_id) if draft_id else go_back(request, "fusion:merges")


@transaction.atomic
def _decide(request: HttpRequest, scope: Scope) -> None:
    take_turns("merges")
    form, author = request.POST, user_of(request)
    keep, found = form.get("keep"), surveys.stored_survey(scope)
    ones, others = (form.getlist(side) for side in (("other", "one") if keep == "one" else ("one", "other")))
    if keep not in ("one", "other", "both") or not ones or len(ones) != len(others) or not found:
        raise RefusedError(_("The guide changed after you opened the page. Look again."))
    if form.get("kind") == Kind.MATERIAL:
        for one, other in zip(ones, others, strict=True):
            deciding.decide_materials(found, one.strip(), other.strip(), same=keep != "both", author=author)
    elif keep == "both":
        deciding.keep_rows_apart(scope, ones[0], others[0], author)
    else:
        draft = deciding.merge_rows(scope, ones[0], others[0], seen=form.get("seen", ""), author=author)
        return _report(request, _("Merged in a draft. Citizens see it once that is published."), draft)
    _report(
        request, _("Kept apart.") if keep == "both" else _("Merged. The guide's own words stay as they are.")
    )


@page(roles.EDIT, "POST")
def undo(request: HttpRequest, decision_id: int) -> HttpResponse:
    try:
        draft = deciding.undo(get_object_or_404(Decision, pk=decision_id), user_of(request))
    except RefusedError as error:
        messages.error(request, str(error))
    else:
        _report(request, _("Undone. The row is back in a draft.") if draft else _("Undone."), draft)
    return go_back(request, "fusion:merges")


def _report(request: HttpRequest, text: str, draft: Draft | None = None) -> None:
    if draft:
        link = reverse("guides:draft", args=[draft.pk])
        text = format_html('{} <a class="underline" href="{}">{}</a>', text, link, _("Open the draft"))
    messages.success(request, text)
