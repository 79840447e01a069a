"""/healthz, /readyz and /metrics.

They stand in front of Django: a probe names no allowed host, speaks plain HTTP, and cannot queue with chats.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from hmac import compare_digest
from typing import Any

from django.conf import settings
from django.db import connection
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from chatbot.guides import live
from chatbot.ops.metrics import exposition

READY_SECONDS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    content_type: str = "text/plain"


NOT_READY = Reply(503, b"not ready\n")


class OneAtATime:
    """Callers who come during a run share its result, so that no flood of them piles up behind it."""

    def __init__(self, work: Callable[[], Reply]) -> None:
        self._work = work
        self._thread = ThreadPoolExecutor(1)
        self._run: Future[Reply] | None = None

    async def __call__(self) -> Reply:
        if self._run is None or self._run.done():
            self._run = self._thread.submit(self._with_new_connection)
        return await asyncio.shield(asyncio.wrap_future(self._run))

    def _with_new_connection(self) -> Reply:
        try:
            return self._work()
        except Exception as error:
            log.warning("A probe failed: %s", error)
            return NOT_READY
        finally:
            connection.close()


def _readiness() -> Reply:
    """Redis and Neo4j do not count: answers go on without them."""
    live.engine()
    return Reply(200, b"ready\n")


class Probes:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._readiness = OneAtATime(_readiness)
        self._metrics = OneAtATime(lambda: Reply(200, exposition(), CONTENT_TYPE_PLAIN_0_0_4))

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not (reply := await self._reply_to(scope)):
            await self._application(scope, receive, send)
            return
        headers = [(b"content-type", reply.content_type.encode()), (b"cache-control", b"no-store")]
        if reply.status == 401:
            headers.append((b"www-authenticate", b"Bearer"))
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})

    async def _reply_to(self, scope: dict[str, Any]) -> Reply | None:
        match scope["path"]:
            case "/healthz":
                return Reply(200, b"ok\n")
            case "/readyz":
                try:
                    return await asyncio.wait_for(self._readiness(), READY_SECONDS)
                except TimeoutError:
                    return NOT_READY
            case "/metrics" if settings.METRICS_TOKEN:
                given = dict(scope["headers"]).get(b"authorization", b"")
                if compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
                    return await self._metrics()
                return Reply(401, b"a token is needed\n")
        return None
