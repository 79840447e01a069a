"""Labelled questions."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from chatbot.api.office.access import Page, Text, Window, gives, needs, page_of
from chatbot.guides import roles
from chatbot.guides.admin.pages import user_of
from chatbot.training.importing import label_questions
from chatbot.training.labelling import remove_labels
from chatbot.training.models import LabelledQuestion
from nlp.catalogue.services import INTENTS
from nlp.questions import MAX_LENGTH, Question, QuestionFileError

router = Router()


class NewLabel(BaseModel):
    text: Annotated[Text, Field(min_length=1, max_length=MAX_LENGTH)]
    answers: list[tuple[Text, Text]] = Field(
        description="[item, case] of each right row. None: not in the guide."
    )
    intents: list[Literal[*INTENTS]] = Field(min_length=1)  # type: ignore[valid-type]


class NewLabels(BaseModel):
    labels: list[NewLabel] = Field(min_length=1, max_length=1000)


class Added(BaseModel):
    added: int


class Label(BaseModel):
    id: int
    text: str
    row_ids: list[str]
    intents: list[str]
    generated: bool
    created_at: datetime


@router.get("/labels", auth=needs(roles.REVIEW), response=gives(Page[Label]))
def list_labels(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    labels = LabelledQuestion.objects.all()
    return page_of(labels, window, lambda label: Label.model_validate(label, from_attributes=True))


@router.post("/labels", auth=needs(roles.REVIEW), response=gives(Added))
def add_labels(request: HttpRequest, body: NewLabels) -> Added:
    """All or none, against the live guide. A text labelled again takes its new label."""
    questions = [
        Question(line, label.text, label.answers, label.intents, clear=len(label.answers) == 1)
        for line, label in enumerate(body.labels, 1)
    ]
    try:
        return Added(added=label_questions(questions, user_of(request)))
    except QuestionFileError as error:
        raise HttpError(409, str(error)) from error


@router.delete("/labels/{int:label_id}", auth=needs(roles.REVIEW), response=gives(None, 204))
def remove_label(request: HttpRequest, label_id: int) -> Status[None]:
    remove_labels([get_object_or_404(LabelledQuestion, pk=label_id).text])
    return Status(204, None)
