"""OpenAI's chat completions, as far as a front end needs them. No language model is involved."""

import json
import secrets
from collections.abc import Iterator
from time import time
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, ValidationError

from chatbot.api.completions import resuming
from chatbot.api.completions.text import as_markdown
from chatbot.chat import tokens, wording
from chatbot.chat.service import MAX_CHARACTERS, take_turn
from chatbot.guides import live
from chatbot.security import limits
from chatbot.security.addresses import address_of
from chatbot.security.requests import retry_later

MODEL = {"id": "wenban", "object": "model", "created": 0, "owned_by": "wenban"}
NO_TOKENS = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


class Part(BaseModel):
    """Images, files and sound have no text, and so count for nothing."""

    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        return (
            "\n".join(part.text for part in self.content)
            if isinstance(self.content, list)
            else self.content or ""
        )


class StreamOptions(BaseModel):
    include_usage: bool | None = False


class Request(BaseModel):
    messages: list[Message]
    stream: bool | None = False
    stream_options: StreamOptions | None = None


@require_safe
def models(request: HttpRequest, name: str | None = None) -> HttpResponse:
    if name is None:
        return JsonResponse({"object": "list", "data": [MODEL]})
    return (
        JsonResponse(MODEL)
        if name == MODEL["id"]
        else _error(404, "The one model is wenban.", "model_not_found")
    )


@csrf_exempt
@require_POST
def completions(request: HttpRequest) -> HttpResponseBase:
    try:
        body = Request.model_validate(json.loads(request.body))
    except RequestDataTooBig:
        return _error(413, "The history is too long. Send only its last messages.", "context_length_exceeded")
    except ValidationError as error:
        first = error.errors()[0]
        return _error(400, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}")
    except (ValueError, RecursionError):
        return _error(400, "The body is not JSON.")
    # System prompts and tool results are the front end's words, not the citizen's.
    said = [message for message in body.messages if message.role in ("user", "assistant")]
    if not said or said[-1].role != "user":
        return _error(400, "messages: the last one, system messages aside, must be the user's.")
    reply = _take_turn(said[-1].text, said[:-1], address_of(request))
    if reply is None:
        return retry_later(_error(429, str(wording.REASONS["rate_limited"]), "rate_limit_exceeded"))
    if reply["reason"] == "busy":
        return _error(503, reply["message"], "busy")
    content = as_markdown(reply, sample=live.engine().sample, reference=resuming.reference_of(reply))
    return _streamed(content, body.stream_options) if body.stream else _whole(content)


def _take_turn(text: str, earlier: list[Message], address: str) -> dict[str, Any] | None:
    """None if the rate limit refuses it."""
    last_reply = next((message.text for message in reversed(earlier) if message.role == "assistant"), "")
    before = resuming.turn_named_in(last_reply)
    if not limits.admit_question(address, before.conversation if before else None):
        return None
    if before is None:
        questions = [message.text for message in earlier if message.role == "user"]
        return take_turn(text, context=resuming.subject_of(questions) if questions else None)
    choice = resuming.choice_named(text, before.reply) if len(text) <= MAX_CHARACTERS else ""
    conversation = tokens.token_for(before.conversation)
    return take_turn("" if choice else text, conversation, choice=choice, context=before.context)


def _envelope(kind: str) -> dict[str, Any]:
    return {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": kind,
        "created": int(time()),
        "model": MODEL["id"],
    }


def _whole(content: str) -> HttpResponse:
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    return JsonResponse(_envelope("chat.completion") | {"choices": [choice], "usage": NO_TOKENS})


def _streamed(content: str, options: StreamOptions | None) -> StreamingHttpResponse:
    """The text comes in one piece: half a rule, cut off by a dropped connection, could mislead."""
    envelope = _envelope("chat.completion.chunk")

    def events() -> Iterator[str]:
        for delta in ({"role": "assistant", "content": ""}, {"content": content}, {}):
            choice = {"index": 0, "delta": delta, "finish_reason": None if delta else "stop"}
            yield json.dumps(envelope | {"choices": [choice]})
        if options and options.include_usage:
            yield json.dumps(envelope | {"choices": [], "usage": NO_TOKENS})
        yield "[DONE]"

    lines = (f"data: {event}\n\n" for event in events())
    return StreamingHttpResponse(
        lines, content_type="text/event-stream", headers={"Cache-Control": "no-cache"}
    )


def _error(status: int, message: str, code: str | None = None) -> HttpResponse:
    kind = {429: "rate_limit_error", 503: "server_error"}.get(status, "invalid_request_error")
    return JsonResponse(
        {"error": {"message": message, "type": kind, "param": None, "code": code}}, status=status
    )
