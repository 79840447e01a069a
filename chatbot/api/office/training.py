"""Training jobs."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from chatbot.api.office.access import Page, Window, gives, needs, page_of
from chatbot.guides import roles
from chatbot.training import jobs
from chatbot.training.models import Job

router = Router()


class NewJob(BaseModel):
    part: Literal[*jobs.PARTS] = jobs.UNDERSTANDING  # type: ignore[valid-type]


class TrainingJob(BaseModel):
    id: int
    part: str
    state: Literal[*Job.State.values]  # type: ignore[valid-type]
    progress: float = Field(description="From 0 to 1")
    message: str
    created_at: datetime
    finished_at: datetime | None


def _shown(job: Job) -> TrainingJob:
    return TrainingJob.model_validate(job, from_attributes=True)


@router.get("/jobs", auth=needs(roles.VIEW_MODELS), response=gives(Page[TrainingJob]))
def list_jobs(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    return page_of(Job.objects.all(), window, _shown)


@router.post("/jobs", auth=needs(roles.CHANGE_MODELS), response=gives(TrainingJob, 202))
def start_training(request: HttpRequest, body: NewJob) -> Status[TrainingJob]:
    """If a job for this part is still waiting, you get that one."""
    return Status(202, _shown(jobs.request_training(body.part)))


@router.get("/jobs/{int:job_id}", auth=needs(roles.VIEW_MODELS), response=gives(TrainingJob))
def read_job(request: HttpRequest, job_id: int) -> TrainingJob:
    return _shown(get_object_or_404(Job, pk=job_id))


@router.post("/jobs/{int:job_id}/cancel", auth=needs(roles.CHANGE_MODELS), response=gives(TrainingJob))
def cancel_job(request: HttpRequest, job_id: int) -> TrainingJob:
    """A job that has already ended stays as it is."""
    jobs.finish(job_id, Job.State.CANCELLED, "")
    return read_job(request, job_id)
