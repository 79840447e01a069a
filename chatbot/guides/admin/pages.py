"""What every page shares: the permission check, the frame and paging."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from chatbot.guides.background import runner
from chatbot.guides.errors import RefusedError

PAGE_SIZE = 25
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

View = Callable[..., HttpResponse]


def page(permission: str, *methods: str) -> Callable[[View], View]:
    """The admin's wrapper adds the login and the CSRF check. A refusal becomes a message."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not request.user.has_perm(permission):
                return show(request, "forbidden", _("No permission"), status=403)
            try:
                response = view(request, **arguments)
            except RefusedError as error:
                messages.error(request, str(error))
                draft_id = arguments.get("draft_id")
                return redirect("guides:draft", draft_id) if draft_id else redirect("admin:index")
            if request.method == "POST":
                runner.wake()
            return response

        # For the test that visits every page as every role.
        guarded.permission = permission  # type: ignore[attr-defined]
        return admin.site.admin_view(require_http_methods(list(methods or ["GET"]))(guarded))

    return decorate


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def show(
    request: HttpRequest, template: str, title: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    context = admin.site.each_context(request) | context | {"title": title}
    # Other apps give the whole name.
    name = template if template.endswith(".html") else f"guides/{template}.html"
    return render(request, name, context, status=status)


def go_back(request: HttpRequest, *fallback: Any) -> HttpResponse:
    """To the list, filter and page that the admin came from."""
    wanted = request.GET.get("next", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
        return redirect(wanted)
    return redirect(*fallback)


def paged(request: HttpRequest, items: Any) -> "Page[Any]":
    return Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))


def download(data: bytes, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(data, content_type=content_type, headers={"Content-Disposition": disposition})
