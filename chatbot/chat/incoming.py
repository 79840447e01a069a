"""A message as it arrives: a socket frame, a request body or a line of input."""

import json
from typing import Any

from pydantic import BaseModel

from chatbot.chat import tokens
from chatbot.chat.presenting import unreadable
from chatbot.chat.service import take_turn
from chatbot.security import limits

# Room for a text well over the limit, so that it is refused as a turn of its conversation.
MAX_BYTES = 64 * 1024


class Question(BaseModel):
    text: str = ""
    conversation: str | None = None
    message_id: str | None = None
    choice: str = ""

    def answer(self, address: str | None = None) -> dict[str, Any]:
        """Only the command line has no address, and no limit."""
        if address and not limits.admit_question(address, tokens.key_of(self.conversation)):
            return unreadable("rate_limited")
        return take_turn(self.text, self.conversation, message_id=self.message_id, choice=self.choice)


def answer_json(raw: str | bytes, address: str | None = None) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        return unreadable("too_long")
    try:
        question = Question.model_validate(json.loads(raw))
    except (ValueError, RecursionError):
        return unreadable()
    return question.answer(address)
