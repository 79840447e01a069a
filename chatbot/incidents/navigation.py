"""The pages and their links exist only with WENBAN_INCIDENTS on."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from chatbot.guides import roles

Result = TypeVar("Result")


def when_on(view: Callable[..., Result]) -> Callable[..., Result]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Result:
        if not settings.INCIDENTS:
            raise Http404
        return view(request, **arguments)

    return guarded


def incident_links(request: HttpRequest) -> list[dict[str, Any]]:
    pages = [
        (_("Ask about incidents"), "manage_search", "incidents:ask", roles.VIEW_INCIDENTS),
        (_("Incident graph"), "hub", "incidents:graph", roles.VIEW_INCIDENTS),
        (_("Add incident reports"), "note_add", "incidents:upload", roles.ADD_INCIDENTS),
    ]
    items = [
        {"title": title, "icon": icon, "link": reverse(name)}
        for title, icon, name, permission in pages
        if settings.INCIDENTS and request.user.has_perm(permission)
    ]
    return [{"title": _("Incident reports"), "items": items}] if items else []
