"""What is routed, and what routing learns from. A department is known by its number, so it may be renamed."""

import datetime
from typing import Any, NamedTuple

from nlp.json_lines import text_field
from nlp.letters import LONGEST, question_of


class Request(NamedTuple):
    """A ticket has neither a board nor a title."""

    board: str
    title: str
    text: str

    @property
    def question(self) -> str:
        return question_of(self.title, self.text)


class Example(NamedTuple):
    # Whatever the caller finds it by again.
    key: str
    request: Request
    date: datetime.date
    reply: str
    department: int


def request_of(fields: dict[str, Any]) -> Request:
    request = Request(*(text_field(fields, name, LONGEST[name], required=False) for name in Request._fields))
    if not request.question:
        raise ValueError('a letter needs a "title" or a "text"')
    return request
