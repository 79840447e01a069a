"""With one department there is nothing to route, and these pages stay out of sight."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from chatbot.desk.routing.examples import has_departments
from chatbot.guides.admin.pages import View, page
from chatbot.guides.errors import RefusedError


def is_offered(request: HttpRequest) -> bool:
    """The sidebar asks once for each of its links."""
    known = vars(request)
    if "routing_is_offered" not in known:
        known["routing_is_offered"] = has_departments()
    return known["routing_is_offered"]


def routing_page(permission: str, *methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def offered(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not is_offered(request):
                raise RefusedError(_("Routing begins once there are two departments or more."))
            return view(request, **arguments)

        return page(permission, *methods)(offered)

    return decorate
