"""The admin's front page: what is live, and what is on its way."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from chatbot.chat.models import Office
from chatbot.guides import roles
from chatbot.guides.models import Draft, Operation, Release
from chatbot.guides.stored import live_guides, live_release


def overview(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    if not request.user.has_perm(roles.VIEW):
        return context
    guides = list(live_guides())
    versions = {guide.name: str(guide.pk) for guide in guides}
    moving = Operation.objects.filter(
        kind__in=[Operation.Kind.ROLL_BACK, Operation.Kind.REMOVE], state__in=Operation.UNFINISHED
    )
    drafts = unfinished_drafts() if request.user.has_perm(roles.EDIT) else []
    attempts = Operation.objects.filter(kind=Operation.Kind.PUBLISH, draft__in=drafts).order_by("pk")
    publishing = {operation.draft_id: operation for operation in attempts}
    return context | {
        "title": _("Overview"),
        "guides": guides,
        "only_sample": all(guide.sample for guide in guides),
        "needs_profile": request.user.has_perm("chat.add_office") and not Office.objects.exists(),
        "release": Release.objects.filter(pk=live_release() or 0).select_related("author").first(),
        "moving": moving.first(),
        "drafts": [
            _with_state(draft, publishing.get(draft.pk), versions.get(draft.guide, "")) for draft in drafts
        ],
    }


def unfinished_drafts(**conditions: Any) -> list[Draft]:
    """Without those that were opened for editing and never touched."""
    drafts = Draft.objects.filter(state__in=Draft.UNFINISHED, **conditions)
    touched = drafts.annotate(edited=Count("edits")).exclude(Q(filename="") & Q(edited=0))
    return list(
        touched.defer("findings", "notices", "columns").select_related("author").order_by("-created_at")
    )


def _with_state(draft: Draft, publishing: Operation | None, live_id: str) -> dict[str, Any]:
    overtaken = publishing and publishing.arguments["seen"] != live_id
    return {"draft": draft, "publishing": publishing, "overtaken": overtaken}
