"""Turns questions away at once when too many are waiting, so that those let in are still answered soon.

It stands in front of the threads that answer: a "busy" that queued for one would be as late as an answer.
"""

import json
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.utils import translation

from chatbot.chat.language import supported
from chatbot.chat.presenting import unreadable
from chatbot.ops.metrics import BUSY

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

QUESTION_PATHS = ("ws/chat", "api/v1/ask", "v1/chat/completions")


class Admission:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        # Apart, so that requests whose bodies trickle in cannot take the sockets' places.
        self._requests: set[object] = set()
        self._frames: set[object] = set()

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        # Channels routes a path with any number of leading slashes.
        if scope.get("path", "").lstrip("/") not in QUESTION_PATHS:
            await self._application(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["method"] == "POST" and len(self._requests) >= settings.MAX_WAITING:
            BUSY.inc()
            await _refuse(scope, send)
        else:
            self._requests.add(place := object())
            try:
                await self._application(scope, receive, send)
            finally:
                self._requests.discard(place)

    async def _socket(self, scope: Event, receive: Receive, send: Send) -> None:
        """A consumer answers one frame before it takes the next, so a socket needs one place at most."""
        place = object()

        async def receive_admitted() -> Event:
            self._frames.discard(place)
            while (event := await receive())["type"] == "websocket.receive":
                if len(self._frames) < settings.MAX_WAITING:
                    self._frames.add(place)
                    break
                BUSY.inc()
                await send({"type": "websocket.send", "text": _busy(_language(scope))})
            return event

        async def send_and_leave(event: Event) -> None:
            # Sending waits for a client that reads slowly.
            self._frames.discard(place)
            await send(event)

        try:
            await self._application(scope, receive_admitted, send_and_leave)
        finally:
            self._frames.discard(place)


async def _refuse(scope: Event, send: Send) -> None:
    body = _busy(_language(scope), as_openai=scope["path"].startswith("/v1/")).encode()
    headers = {
        b"content-type": b"application/json",
        b"content-length": b"%d" % len(body),
        b"retry-after": b"1",
    }
    origin = dict(scope["headers"]).get(b"origin", b"")
    if origin.decode("latin-1") in settings.ALLOWED_ORIGINS:
        headers[b"access-control-allow-origin"] = origin
    await send({"type": "http.response.start", "status": 503, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": body})


def _language(scope: Event) -> str:
    return supported(*parse_qs(scope["query_string"].decode("latin-1")).get("lang", []))


@cache
def _busy(language: str, *, as_openai: bool = False) -> str:
    with translation.override(language):
        reply = unreadable("busy")
    error = {"message": reply["message"], "type": "server_error", "param": None, "code": "busy"}
    return json.dumps({"error": error} if as_openai else reply, ensure_ascii=False)
