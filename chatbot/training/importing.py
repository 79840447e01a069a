from collections import defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User

from chatbot.guides.snapshot import live_snapshot
from chatbot.training.labelling import add_labels, refit_starter
from chatbot.training.models import LabelledQuestion
from nlp.questions import Question, QuestionFileError
from nlp.text.masking import mask_personal


def import_questions(questions: Sequence[Question]) -> int:
    count = label_questions(questions)
    refit_starter()
    return count


def label_questions(questions: Sequence[Question], author: User | None = None) -> int:
    """Add labels against the live guide, all or none. A text labelled again takes its new label."""
    row_ids = defaultdict(list)
    for row in live_snapshot().rows:
        row_ids[row.item, row.case].append(row.row_id)
    if not row_ids:
        raise QuestionFileError("no guide is live; run `wenban import_guide FILE --publish` first")
    labels = {}
    for question in questions:
        for item, case in question.answers:
            if (item, case) not in row_ids:
                raise QuestionFileError(f"line {question.line}: the live guide has no row {[item, case]}")
        text = mask_personal(question.text)
        ids = [row_id for answer in question.answers for row_id in row_ids[answer]]
        labels[text] = LabelledQuestion(text=text, row_ids=ids, intents=question.intents, author=author)
    add_labels(list(labels.values()))
    return len(labels)
