"""Who is asking. `chatbot.asgi` has already replaced a trusted proxy's address with its client's."""

import ipaddress
import logging
from functools import cache, lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)


@lru_cache(maxsize=4096)
def subscriber(address: str) -> str:
    """An IPv4 address, or the start of an IPv6 /64: one subscriber has all of that."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "0.0.0.0"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def address_of(request: HttpRequest) -> str:
    if "HTTP_X_FORWARDED_FOR" in request.META and not settings.TRUSTED_PROXIES:
        _warn_of_proxy()
    return subscriber(request.META.get("REMOTE_ADDR", ""))


def sender_of(request: HttpRequest) -> str:
    """The address in a form that may be stored."""
    return salted_hmac("wenban.sender", address_of(request), algorithm="sha256").hexdigest()[:32]


@cache
def _warn_of_proxy() -> None:
    logger.warning(
        "X-Forwarded-For is ignored. If a proxy stands in front, name it in WENBAN_TRUSTED_PROXIES: "
        "until then, everyone behind it shares one rate limit."
    )
