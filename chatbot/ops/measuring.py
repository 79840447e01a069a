"""Counts and times what passes through, and writes the access log."""

import logging
from http import HTTPMethod
from time import perf_counter
from typing import Any

from chatbot.ops import metrics
from chatbot.ops.routes import route_of

log = logging.getLogger("chatbot.access")


class Measured:
    def __init__(self, application: Any) -> None:
        self._application = application
        metrics.count_logged_errors()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self._serve_request(scope, receive, send)
        elif scope["type"] == "websocket":
            with metrics.SOCKETS.track_inprogress():
                await self._application(scope, receive, send)
        else:
            await self._application(scope, receive, send)

    async def _serve_request(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        started, status = perf_counter(), 500

        async def send_and_note(message: dict[str, Any]) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._application(scope, receive, send_and_note)
        finally:
            seconds, route = perf_counter() - started, route_of(scope["path"])
            metrics.REQUESTS.labels(route, status).inc()
            metrics.REQUEST_SECONDS.labels(route).observe(seconds)
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
            log.info("%s %s %d %.0f ms", method, route, status, seconds * 1000)
