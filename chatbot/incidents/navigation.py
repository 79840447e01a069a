"""The pages and their links exist only with WENBAN_INCIDENTS on."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.sidebar_links import link_groups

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
    return link_groups(request, _("Incident reports"), pages) if settings.INCIDENTS else []
