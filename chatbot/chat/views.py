"""The chat page, and the card that it hands to a phone."""

import io
from dataclasses import asdict
from typing import Any

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chatbot.answering.reply import NONE_OF_THESE
from chatbot.chat.language import supported
from chatbot.chat.page_text import PAGE_TEXT
from chatbot.chat.presenting import present
from chatbot.chat.service import MAX_CHARACTERS
from chatbot.guides import live
from chatbot.security import policy
from kg.guide import SECTIONS

YEAR = 365 * 24 * 3600


@require_safe
@never_cache
def chat(request: HttpRequest) -> HttpResponse:
    kiosk = "kiosk" in request.GET
    config = {"kioskIdleSeconds": settings.KIOSK_IDLE_SECONDS if kiosk else 0}
    kept_for = _("Your questions, the replies and your ratings are kept for %s days.") % settings.KEEP_DAYS
    context = {"kiosk": kiosk, "sample": live.engine().sample, "kept_for": kept_for}
    response = citizen_page(request, "chat/chat.html", config, **context)
    if "lang" in request.GET and not kiosk:
        language = supported(request.GET["lang"])
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, YEAR, samesite="Lax")
    return response


@require_safe
@never_cache
def card(request: HttpRequest) -> HttpResponse:
    reply = _card(request)
    return citizen_page(request, "chat/card.html", {"reply": reply}, reply=reply, sample=live.engine().sample)


@require_safe
def card_qr(request: HttpRequest) -> HttpResponse:
    reply = _card(request)
    query = urlencode({"row": reply["row_id"], "asked": reply["asked"]}, doseq=True)
    image = io.BytesIO()
    code = segno.make(f"{public_url(request, reverse('card'))}?{query}", error="m", micro=False)
    code.save(image, kind="svg", scale=8, light="white")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def public_url(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_URL or request.build_absolute_uri("/")).rstrip("/") + path


def _card(request: HttpRequest) -> dict[str, Any]:
    """A row with the sections that were asked for, so that a warning in the chat reaches the phone too."""
    engine = live.engine()
    overview = engine.card(request.GET.get("row", ""), timezone.localdate())
    if overview is None:
        raise Http404
    asked = [key for key in dict.fromkeys(request.GET.getlist("asked")) if key in SECTIONS]
    stated = {section.key for section in overview.sections}
    missing = [key for key in asked if key not in stated]
    return present(asdict(overview) | {"asked": asked, "missing": missing}, sample=engine.sample)


def citizen_page(request: HttpRequest, template: str, config: dict[str, Any], **context: Any) -> HttpResponse:
    shared = {
        "text": PAGE_TEXT,
        "language": translation.get_language(),
        "maxCharacters": MAX_CHARACTERS,
        "noneOfThese": NONE_OF_THESE,
    }
    response = render(request, template, {"config": shared | config, **context})
    response[policy.HEADER] = policy.chat_policy(request)
    return response
