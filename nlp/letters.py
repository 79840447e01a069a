"""Files of citizens' past letters with the office's replies: one JSON object a line."""

import datetime
from dataclasses import dataclass
from typing import Any

from nlp.json_lines import read_json_lines, text_field

LONGEST = {"board": 100, "title": 300, "text": 10_000, "reply": 10_000, "department": 100}


class LetterFileError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Letter:
    board: str
    date: datetime.date
    title: str
    text: str
    # Empty only where there is a department, which routing can still learn from.
    reply: str
    department: str | None

    @property
    def question(self) -> str:
        return question_of(self.title, self.text)


def question_of(title: str, text: str) -> str:
    """Many writers repeat the title as the first words of the text."""
    return text if text.startswith(title) else f"{title}\n{text}".strip()


def read_letters(data: bytes) -> list[Letter]:
    return read_json_lines(data, _letter, kind="letters", fault=LetterFileError)


def _letter(_line: int, fields: dict[str, Any]) -> Letter:
    board, title, text, reply, department = (
        text_field(fields, name, longest, required=False) for name, longest in LONGEST.items()
    )
    if not (title or text):
        raise ValueError('a letter needs a "title" or a "text"')
    if not (reply or department):
        raise ValueError('a letter needs a "reply" or a "department"')
    try:
        date = datetime.datetime.fromisoformat(fields["date"]).date()
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError('"date" must be a date such as "2026-03-01"') from error
    return Letter(board, date, title, text, reply, department or None)
