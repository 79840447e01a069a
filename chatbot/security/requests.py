"""Puts every page and endpoint under a rate limit, with nothing to remember when one is added."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from chatbot.chat.presenting import unreadable
from chatbot.security import limits
from chatbot.security.addresses import address_of
from chatbot.security.counters import seconds_left

# Staff often share the hall's address, and must not be stopped by its visitors. Questions and logins have
# limits of their own.
EXEMPT = ("admin/", "api/v1/admin/", "api/v1/ask", "v1/chat/")


def retry_later(response: HttpResponse) -> HttpResponse:
    response.status_code = 429
    response["Retry-After"] = seconds_left()
    return response


def too_many(request: HttpRequest) -> HttpResponse:
    if request.path_info.startswith(("/api/", "/v1/")):
        return retry_later(JsonResponse(unreadable("rate_limited")))
    return retry_later(render(request, "security/too_many.html"))


def _is_strangers_upload(request: HttpRequest) -> bool:
    """The CSRF check would write all of it to the disk, before anything asks who sent it."""
    length = request.META.get("CONTENT_LENGTH", "")
    is_large = length.isdecimal() and int(length) > settings.FILE_UPLOAD_MAX_MEMORY_SIZE
    return is_large and not request.user.is_authenticated


class RateLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if not getattr(view, "csrf_exempt", False) and _is_strangers_upload(request):
            return redirect_to_login(request.get_full_path(), "admin:login")
        route = request.resolver_match.route if request.resolver_match else ""
        if route.startswith(EXEMPT) or limits.admit_request(address_of(request), route):
            return None
        return too_many(request)
