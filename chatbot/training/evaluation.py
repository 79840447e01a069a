from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from chatbot import progress
from chatbot.answering.engine import Engine
from nlp.questions import Question
from nlp.scoring import figures, marks
from nlp.text.masking import mask_personal


def evaluate(engine: Engine, questions: Sequence[Question], today: date) -> dict[str, Any]:
    """The figures, and under `failures` each question that was not handled. No turn is stored."""
    all_marks, failures = [], []
    for question in progress.tracked("questions", questions):
        reply = engine.answer(mask_personal(question.text), today=today).reply
        all_marks.append(marks(question, asdict(reply)))
        if not all_marks[-1]["handled"]:
            given = [(reply.item, reply.case)] if reply.item else [(o.item, o.case) for o in reply.options]
            failures.append(
                {
                    "line": question.line,
                    "text": question.text,
                    "expected": question.answers,
                    "status": reply.status,
                    "given": given,
                }
            )
    return {**figures(all_marks), "model": engine.model, "failures": failures}
