"""What stands before every socket: the origin check and the rate limits."""

import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from chatbot.security import limits
from chatbot.security.addresses import subscriber

Event = dict[str, Any]
POLICY_VIOLATION = 1008


def origin_is_allowed(origin: str | None, host: str) -> bool:
    """Keeps other sites' pages out. Programs send no Origin, and may use the open HTTP API anyway."""
    if origin is None or origin in settings.ALLOWED_ORIGINS:
        return True
    # To answer under any name is not to trust every site.
    ours = [split_domain_port(host)[0] if name == "*" else name for name in settings.ALLOWED_HOSTS]
    domain, _port = split_domain_port(origin.partition("://")[2])
    return bool(domain) and validate_host(domain, ours)


class SocketGate:
    """Adds the client's `address` to the scope."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.open: Counter[str] = Counter()

    async def __call__(
        self, scope: Event, receive: Callable[[], Awaitable[Event]], send: Callable[[Event], Awaitable[None]]
    ) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        address = subscriber((scope.get("client") or [""])[0])
        allowed = origin_is_allowed(headers.get(b"origin"), headers.get(b"host", ""))
        if not (allowed and limits.admit_socket(address, self.open[address])):
            await receive()
            await send({"type": "websocket.close"})
            return
        socket_id = secrets.token_hex(8)

        async def receive_within_limit() -> Event:
            event = await receive()
            if event["type"] != "websocket.receive" or limits.admit_frame(socket_id):
                return event
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
            return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}

        self.open[address] += 1
        try:
            await self.application(scope | {"address": address}, receive_within_limit, send)
        finally:
            self.open[address] -= 1
            if not self.open[address]:
                del self.open[address]
