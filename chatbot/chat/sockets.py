"""The WebSocket: one JSON frame in, one out."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from chatbot.chat.incoming import answer_json
from chatbot.chat.language import supported

# More threads than cores only make every turn slower. A few must be free while one waits or loads a model.
_turns = ThreadPoolExecutor(min(max(os.cpu_count() or 1, 4), 8), "turn")


class ChatConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit Django's one shared thread, to tidy connections that are not used here.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Off Django's one shared thread, where every socket would wait for the slowest turn.
        answer = database_sync_to_async(self._answer, thread_sensitive=False, executor=_turns)
        await self.send(await answer(text_data or bytes_data or ""))

    def _answer(self, frame: str | bytes) -> str:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        with translation.override(supported(*query.get("lang", []))):
            return json.dumps(answer_json(frame, self.scope.get("address")), ensure_ascii=False)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
