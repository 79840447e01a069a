"""The chat's HTTP API. Tokens and typed text travel in bodies, so that they stay out of access logs."""

from dataclasses import asdict
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from ninja import Router, Status
from pydantic import BaseModel, Field

from chatbot.chat import conversations, office, shapes, tokens
from chatbot.chat.incoming import Question
from chatbot.chat.popular import popular
from chatbot.chat.shapes import or_refusal
from chatbot.guides import live
from chatbot.security.addresses import address_of
from chatbot.security.requests import retry_later

BROWSE_PAGE = 100

router = Router()


class Conversation(BaseModel):
    conversation: str


class Feedback(Conversation):
    turn: int
    helpful: bool


class Typed(BaseModel):
    text: Annotated[str, Field(max_length=100)]


def _as_it_is(body: dict[str, Any]) -> HttpResponse:
    """Checking a reply against its shape would slow every turn, and drop fields that the shape lacks."""
    return JsonResponse(body, json_dumps_params={"ensure_ascii": False})


@router.post("/ask", response=or_refusal(shapes.Reply))
def ask(request: HttpRequest, question: Question) -> HttpResponse:
    """Send the reply's `conversation` with the next message, and an option's `row_id` as `choice`."""
    reply = question.answer(address_of(request))
    if reply["reason"] == "busy":
        return JsonResponse(reply, status=503, headers={"Retry-After": "1"})
    return retry_later(_as_it_is(reply)) if reply["reason"] == "rate_limited" else _as_it_is(reply)


@router.post("/conversations", response=or_refusal(Conversation))
def start_conversation(request: HttpRequest) -> dict[str, str]:
    """With a token in hand, even the first message is safe to send twice."""
    return {"conversation": tokens.token_for(tokens.new_key())}


@router.post("/history", response=or_refusal(shapes.History))
def history(request: HttpRequest, body: Conversation) -> HttpResponse:
    return _as_it_is({"turns": conversations.history(body.conversation)})


@router.post("/feedback", response=or_refusal(shapes.Saved) | {404: shapes.Saved})
def feedback(request: HttpRequest, body: Feedback) -> Status[dict[str, bool]]:
    saved = conversations.rate(body.conversation, body.turn, helpful=body.helpful)
    return Status(200 if saved else 404, {"saved": saved})


@router.post("/forget", response=or_refusal(shapes.Deleted))
def forget(request: HttpRequest, body: Conversation) -> dict[str, int]:
    """Deletes the conversation's turns for good."""
    return {"deleted": conversations.forget(body.conversation)}


@router.get("/home", response=or_refusal(shapes.Home))
def home(request: HttpRequest) -> dict[str, Any]:
    engine, today = live.engine(), timezone.localdate()
    return {
        "release": engine.release,
        "sample": engine.sample,
        "popular": [asdict(option) for option in popular(engine, today)],
        "categories": [{"name": name, "count": count} for name, count in engine.directory.categories(today)],
        "office": office.profile(today, sample=engine.sample),
    }


@router.get("/browse", response=or_refusal(shapes.OptionsPage))
def browse(request: HttpRequest, category: str = "", offset: int = 0) -> dict[str, Any]:
    options = live.engine().directory.browse(category, timezone.localdate())
    page = options[max(offset, 0) :][:BROWSE_PAGE]
    return {"options": [asdict(option) for option in page], "total": len(options)}


@router.post("/suggest", response=or_refusal(shapes.Options))
def suggest(request: HttpRequest, body: Typed) -> dict[str, Any]:
    options = live.engine().directory.suggest(body.text, timezone.localdate())
    return {"options": [asdict(option) for option in options]}
