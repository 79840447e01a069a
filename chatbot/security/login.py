"""The login page, and what django-axes counts its failures by: the account together with the address.

A visitor on the office's own network could still lock a clerk out by guessing at the clerk's password. So a
browser that has signed in before carries a cookie, and its failures are counted apart.
"""

import secrets
import unicodedata
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chatbot.security import limits
from chatbot.security.addresses import address_of
from chatbot.security.requests import too_many

REMEMBERED_FOR = timedelta(days=365)


def login(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin.site.login(request)
    username = _typed_name(request)
    mark = _mark(request, username)
    # Stops one address from trying a common password on account after account.
    if not mark and not limits.admit_login(address_of(request)):
        return too_many(request)
    response = admin.site.login(request)
    if response.status_code == 302 and request.user.get_username() == username:
        response.set_signed_cookie(
            _cookie(username),
            mark or secrets.token_hex(8),
            max_age=REMEMBERED_FOR,
            path=request.path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    username = (credentials or {}).get("username") or _typed_name(request)
    mark = _mark(request, username)
    return f"{username} #{mark}" if mark else username


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    wait = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "security/locked_out.html", {"minutes": wait // 60}, status=429)
    response["Retry-After"] = wait
    return response


def _typed_name(request: HttpRequest) -> str:
    """As the login form reads it."""
    return unicodedata.normalize("NFKC", request.POST.get("username", "")[:300].strip()).replace("\0", "")


def _cookie(username: str) -> str:
    """One for each account. The signature covers the name, so it is no use for another."""
    return f"known_{sha256(username.encode()).hexdigest()[:16]}"


def _mark(request: HttpRequest, username: str) -> str:
    return request.get_signed_cookie(_cookie(username), "", max_age=REMEMBERED_FOR) or ""
