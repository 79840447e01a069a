"""The chat on another site: a script that adds a button, and the page that it opens in a frame."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from chatbot.chat.views import chat
from chatbot.security import policy


@require_safe
@cache_control(private=True, max_age=300)
def script(request: HttpRequest) -> HttpResponse:
    config = {
        "origins": settings.ALLOWED_ORIGINS,
        "page": f"{reverse('embedded')}?lang={get_language()}",
        "open": _("Ask about a service"),
        "close": _("Close the chat"),
        "title": _("Service guide assistant"),
    }
    # All ASCII, since many government pages are in GBK.
    return render(
        request, "widget/widget.js", {"config": json.dumps(config)}, "text/javascript; charset=utf-8"
    )


@xframe_options_exempt
def embedded(request: HttpRequest) -> HttpResponse:
    """The only page that may be framed. It needs neither cookies nor storage."""
    response = chat(request)
    response[policy.HEADER] = policy.chat_policy(request, framers=["'self'", *settings.ALLOWED_ORIGINS])
    return response
