"""Labels, training jobs, generated questions and incident reports."""

from collections.abc import Sequence
from copy import copy
from secrets import token_hex

from django.contrib.auth.models import User

from benchmarks.office.plan import Size, Texts, cycled, serial
from chatbot.incidents.library import add_reports, incident_graph
from chatbot.incidents.reading import read_reports
from chatbot.training.augmentation.models import Candidate, Run, Step
from chatbot.training.jobs import UNDERSTANDING
from chatbot.training.labelling import add_labels
from chatbot.training.models import Job, LabelledQuestion
from kg.guide import Row

CANDIDATES_A_STEP = 3


def add_labelled(wanted: int, texts: Texts, rows: Sequence[Row]) -> None:
    """Half ask for a row, and the others are letters that the guide cannot answer."""
    on_rows = [(f"{row.item}要带什么", [row.row_id]) for _, row in cycled(rows, wanted // 2)]
    on_none = [(each.text[:100], []) for _, each in cycled(texts.letters, wanted - len(on_rows))]
    add_labels(
        [
            LabelledQuestion(text=f"{text}（{serial()}）", row_ids=row_ids, intents=["materials"])
            for text, row_ids in [*on_rows, *on_none]
        ]
    )


def add_runs(size: Size, rows: Sequence[Row], users: Sequence[User]) -> None:
    """The latest run wrote all the questions."""
    Job.objects.bulk_create(Job(part=UNDERSTANDING, state=Job.State.DONE) for _ in range(size.runs))
    *_, run = Run.objects.bulk_create(
        Run(state=Run.State.DONE, author=user, per_step=CANDIDATES_A_STEP)
        for _, user in cycled(users, size.runs)
    )
    asked = [row for _, row in cycled(rows, -(-size.candidates // CANDIDATES_A_STEP))]
    steps = Step.objects.bulk_create(
        Step(run=run, method=Step.Method.NEW, row_ids=[row.row_id], intents=["fee"], done=True)
        for row in asked
    )
    Candidate.objects.bulk_create(
        Candidate(step=step, text=f"{row.item}多少钱（{serial()}）", key=token_hex(16))
        for step, row in zip(steps, asked, strict=True)
        for _ in range(CANDIDATES_A_STEP)
    )


def add_incidents(wanted: int, texts: Texts) -> None:
    reports = [copy(report) for _, report in cycled(read_reports(texts.reports, "reports.jsonl"), wanted)]
    for report in reports:
        report.fingerprint = token_hex(32)
    add_reports(reports)
    incident_graph()
