"""The WebSocket: one JSON frame in, one out."""

import json
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from chatbot.chat.incoming import answer_json
from chatbot.chat.language import supported


class ChatConsumer(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Off Django's one shared thread, where every socket would wait for the slowest turn.
        answer = database_sync_to_async(self._answer, thread_sensitive=False)
        await self.send(await answer(text_data or bytes_data or ""))

    def _answer(self, frame: str | bytes) -> str:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        with translation.override(supported(*query.get("lang", []))):
            return json.dumps(answer_json(frame, self.scope.get("address")), ensure_ascii=False)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
