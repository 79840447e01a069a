"""What is live, its export, and going back to an earlier release."""

from datetime import datetime
from typing import Any, Literal

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from chatbot.api.office.access import Id, Page, Text, Window, gives, needs, page_of
from chatbot.guides import history, roles
from chatbot.guides.admin.guides import exported
from chatbot.guides.admin.pages import XLSX, user_of
from chatbot.guides.admin.progress import progress_of
from chatbot.guides.background import runner
from chatbot.guides.models import GuideVersion, Operation, Release
from chatbot.guides.snapshot import live_snapshot
from chatbot.guides.stored import live_guides, live_release

router = Router()
FILE = {"schema": {"type": "string", "format": "binary"}}


class LiveGuide(BaseModel):
    name: str
    rows: int
    sample: bool
    created_at: datetime


class LiveRelease(BaseModel):
    release: int | None
    guides: list[LiveGuide]


class StoredRelease(BaseModel):
    id: int
    created_at: datetime
    author: str | None
    guides: list[str]
    live: bool


class Restore(BaseModel):
    seen: Id = Field(description="The release that you saw live. If another is by now, the operation fails.")


class Work(BaseModel):
    id: int
    kind: str
    state: Literal[*Operation.State.values]  # type: ignore[valid-type]
    message: str = Field(description="Why it failed")
    due_at: datetime
    share: float | None = Field(None, description="While it runs: roughly how much is done, from 0 to 1")


def work_of(operation: Operation) -> Work:
    work = Work.model_validate(operation, from_attributes=True)
    if operation.state == Operation.State.RUNNING:
        _, work.share = progress_of(operation)
    return work


def started(operation: Operation) -> Status[Work]:
    runner.wake()
    return Status(202, work_of(operation))


@router.get("/guides", auth=needs(roles.VIEW), response=gives(LiveRelease))
def list_live_guides(request: HttpRequest) -> LiveRelease:
    guides = [
        LiveGuide(
            name=guide.name, rows=len(guide.first_seen), sample=guide.sample, created_at=guide.created_at
        )
        for guide in live_guides()
    ]
    return LiveRelease(release=live_release(), guides=guides)


@router.get(
    "/guides/export",
    auth=needs(roles.VIEW),
    response=gives(None),
    openapi_extra={"responses": {200: {"content": {"text/csv": FILE, XLSX: FILE}}}},
)
def export_guide(
    request: HttpRequest, guide: Text = "", format: Literal["csv", "xlsx"] = "csv"
) -> HttpResponse:
    """One live guide by name, or all of them. Upload the file again, and its rows keep their ids."""
    now = live_snapshot()
    chosen = now.guide(guide) if guide else now
    if chosen is None:
        raise Http404
    return exported(chosen.rows, guide or "guides", format)


@router.get("/releases", auth=needs(roles.VIEW), response=gives(Page[StoredRelease]))
def list_releases(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    live = live_release()

    def shown(release: Release) -> StoredRelease:
        return StoredRelease(
            id=release.pk,
            created_at=release.created_at,
            author=release.author.username if release.author else None,
            guides=[guide.name for guide in release.guides.all()],
            live=release.pk == live,
        )

    names = Prefetch("guides", GuideVersion.objects.only("name").order_by("name"))
    return page_of(Release.objects.select_related("author").prefetch_related(names), window, shown)


@router.post("/releases/{int:release}/restore", auth=needs(roles.PUBLISH), response=gives(Work, 202))
def restore_release(request: HttpRequest, release: int, body: Restore) -> Status[Work]:
    """Roll back, or forward again. Follow the operation until it is `done` or `failed`."""
    wanted = get_object_or_404(Release, pk=release)
    return started(history.request_roll_back(wanted, seen=body.seen, author=user_of(request)))


@router.get("/operations/{int:operation_id}", auth=needs(roles.VIEW), response=gives(Work))
def read_operation(request: HttpRequest, operation_id: int) -> Work:
    runner.wake()
    return work_of(get_object_or_404(Operation, pk=operation_id))
