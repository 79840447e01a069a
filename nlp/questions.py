"""Files of labelled questions: one JSON object a line."""

from dataclasses import dataclass
from typing import Any

from nlp.catalogue.services import INTENTS
from nlp.json_lines import MAX_BYTES as MAX_BYTES
from nlp.json_lines import read_json_lines, text_field

MAX_LENGTH = 1000


class QuestionFileError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Question:
    line: int
    text: str
    # (item, case) pairs. Any is right, and none means that the guide cannot answer.
    answers: list[tuple[str, str]]
    intents: list[str]
    # Whether the text points to exactly one row.
    clear: bool


def read_questions(data: bytes) -> list[Question]:
    return read_json_lines(data, _question, kind="questions", fault=QuestionFileError)


def _question(line: int, fields: dict[str, Any]) -> Question:
    text, answers, intents = (
        text_field(fields, "text", MAX_LENGTH),
        fields.get("answers"),
        fields.get("intents"),
    )
    if not isinstance(answers, list) or not all(map(_is_pair, answers)):
        raise ValueError(
            '"answers" must be a list of [item, case] pairs, or [] where the guide cannot answer'
        )
    if not isinstance(intents, list) or not intents or not all(intent in INTENTS for intent in intents):
        raise ValueError(f'"intents" must list one or more of {", ".join(INTENTS)}')
    pairs = [(item.strip(), (case or "").strip()) for item, case in answers]
    if not isinstance(clear := fields.get("clear", len(pairs) == 1), bool):
        raise ValueError('"clear" must be true or false')
    return Question(line, text, pairs, intents, clear)


def _is_pair(answer: object) -> bool:
    return (
        isinstance(answer, list)
        and len(answer) == 2
        and isinstance(answer[0], str)
        and isinstance(answer[1], str | None)
    )
