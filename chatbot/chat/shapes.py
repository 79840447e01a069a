"""What the open API returns, for its OpenAPI page. The tests hold the real responses to these."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, with_config

from chatbot.answering import reply
from chatbot.answering.reply import Option


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow")


class Hall(Shape):
    name: str
    address: str
    hours: str
    phone: str


class Office(Shape):
    name: str
    phone: str
    hours: str
    online_url: str
    halls: list[Hall]
    notices: list[str]


class TitledSection(Shape):
    key: str
    title: str
    text: str


class StaffWords(Shape):
    question: str
    text: str
    mark: list[int] | None
    department: str
    date: str
    expires: str


@with_config(json_schema_serialization_defaults_required=True)
@dataclass(kw_only=True)
class Reply(reply.Reply):
    """`text` and `sections` are the guide's own words. `notes` and `replies` are staff's: show them apart."""

    # The chat adds reasons of its own to the engine's.
    reason: str  # type: ignore[assignment]
    sections: list[TitledSection]  # type: ignore[assignment]
    message: str
    notes: list[StaffWords]
    replies: list[StaffWords]
    office: Office | None
    conversation: str
    turn: int | None
    message_id: str


class PastTurn(Shape):
    text: str
    choice: str
    helpful: bool | None
    reply: Reply


class History(Shape):
    turns: list[PastTurn]


class Saved(Shape):
    saved: bool


class Deleted(Shape):
    deleted: int


class Options(Shape):
    options: list[Option]


class OptionsPage(Options):
    total: int


class Category(Shape):
    name: str
    count: int


class Home(Shape):
    release: int | None
    sample: bool
    popular: list[Option]
    categories: list[Category]
    office: Office | None


def or_refusal(shape: Any) -> dict[Any, Any]:
    return {200: shape, frozenset({400, 413, 429, 503}): Reply}
