"""Upload a guide, see what it would change, and publish it."""

from pathlib import PurePath
from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from ninja import File, Form, Router, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import AwareDatetime, BaseModel, Field

from chatbot.api.office.access import Id, Text, gives, needs
from chatbot.api.office.guides import Work, started
from chatbot.chat.service import clean_input
from chatbot.guides import roles
from chatbot.guides.admin.pages import user_of
from chatbot.guides.admin.upload import ADD
from chatbot.guides.admin.wording import COLUMN_ROLES
from chatbot.guides.background import runner
from chatbot.guides.drafts import lifecycle, releasing, uploading
from chatbot.guides.drafts.content import Content
from chatbot.guides.models import Draft
from chatbot.prose.models import is_prose
from chatbot.uploads import too_large, worded
from kg.readers import MAX_BYTES, Notice

router = Router()
LISTED = 100


class Column(BaseModel):
    header: str
    role: str
    bare_numbers: bool = Field(description="Its numbers have no unit, unless you give one")


class Preview(BaseModel):
    id: UUID
    guide: str
    state: Literal["reading", "faulty", "open", "approved", "published", "discarded"]
    fault: str = Field(description="Why the file could not be read")
    page: str = Field(description="The full preview, in the admin")
    prose: bool = Field(description="Extracted rows: someone must check them on that page before publishing")
    revision: int
    columns: list[Column]
    notices: list[str] = Field(description=f"What to check in the file: the first {LISTED}")
    seen: str = Field("", description="The live version of this guide, which the counts compare with")
    rows: int = 0
    changes: dict[str, int] = Field({}, description="Rows by kind of change")
    overwrites: list[str] = Field(
        [], description=f"The first {LISTED} rows in which it undoes someone's edit"
    )


class Columns(BaseModel):
    roles: dict[str, Literal[*COLUMN_ROLES]] = Field({}, description="By header")  # type: ignore[valid-type]
    units: dict[str, Annotated[Text, Field(max_length=20)]] = Field({}, description="By header, such as 元")


class Approval(BaseModel):
    revision: Id = Field(description="From the preview")
    seen: UUID | Literal[""] = Field(description="From the preview")
    overwrite: bool = False
    at: AwareDatetime | None = Field(None, description="A time in the future. Without it, now.")


def _preview(draft_id: UUID) -> Preview:
    # Asked first: a reading that ends in between then leaves the draft newer than its state, not older.
    reading = lifecycle.is_being_read(Draft(pk=draft_id))
    draft = get_object_or_404(Draft, pk=draft_id)
    unready = "reading" if reading else "faulty" if draft.fault else ""
    state = (draft.state == Draft.State.OPEN and unready) or draft.state
    shown = {
        "id": draft.pk,
        "state": state,
        "page": reverse("guides:draft", args=[draft.pk]),
        "prose": is_prose(draft),
        "notices": [worded(Notice(**stored)) for stored in draft.notices[:LISTED]],
        **{name: getattr(draft, name) for name in ("guide", "fault", "revision", "columns")},
    }
    if state in Draft.UNFINISHED:
        content = Content.of(draft)
        shown |= {"seen": content.live_id, "rows": len(content.rows), "changes": content.counts}
        shown["overwrites"] = [change.row.title for change in content.overwrites[:LISTED]]
    return Preview.model_validate(shown)


@router.post("/drafts", auth=needs(roles.EDIT), response=gives(Preview, 202))
def upload_guide(request: HttpRequest, file: File[UploadedFile], guide: Form[str] = "") -> Status[Preview]:
    """Makes a draft in place of the guide of that name, by default the file's. Read it until it has left
    the state `reading`. Nothing goes live yet."""
    if (file.size or 0) > MAX_BYTES:
        raise HttpError(413, too_large())
    filename = clean_input(file.name or "")
    name = " ".join((clean_input(guide) or PurePath(filename).stem).split())
    if name in ("", ADD) or len(name) > 200:
        raise HttpError(400, "guide: give a name of 1 to 200 characters")
    draft = uploading.start_upload(file.read(), filename or name, name, user_of(request))
    runner.wake()
    return Status(202, _preview(draft.pk))


@router.get("/drafts/{uuid:draft_id}", auth=needs(roles.EDIT), response=gives(Preview))
def read_draft(request: HttpRequest, draft_id: UUID) -> Preview:
    runner.wake()
    return _preview(draft_id)


@router.post("/drafts/{uuid:draft_id}/columns", auth=needs(roles.EDIT), response=gives(Preview, 202))
def correct_columns(request: HttpRequest, draft_id: UUID, body: Columns) -> Status[Preview]:
    """Only where the guess is wrong. The file is read again, and later uploads remember the correction."""
    draft = get_object_or_404(Draft, pk=draft_id)
    headers = {column["header"] for column in draft.columns}
    if not headers or not headers >= {*body.roles, *body.units}:
        raise HttpError(400, "Use the headers in the draft's columns")
    uploading.confirm_columns(draft, body.roles, body.units, user_of(request))
    runner.wake()
    return Status(202, _preview(draft_id))


@router.post("/drafts/{uuid:draft_id}/publish", auth=needs(roles.PUBLISH), response=gives(Work, 202))
def publish_draft(request: HttpRequest, draft_id: UUID, body: Approval) -> Status[Work]:
    """Follow the operation until it is `done` or `failed`."""
    draft, author, revision = get_object_or_404(Draft, pk=draft_id), user_of(request), body.revision
    if body.at and not 0 < (body.at - timezone.now()).days + 1 <= 3650:
        raise HttpError(400, "at: give a time in the next ten years, or leave it out")
    with transaction.atomic():
        # To approve the preview is to accept its columns, which takes the draft one revision on.
        if draft.filename and not (draft.confirmed_at or is_prose(draft)):
            uploading.confirm_columns(draft, {}, {}, author)
            revision += 1
        operation = releasing.approve(
            draft, author, revision=revision, seen=str(body.seen), overwrite=body.overwrite, at=body.at
        )
    return started(operation)


@router.post("/drafts/{uuid:draft_id}/unschedule", auth=needs(roles.PUBLISH), response=gives(Preview))
def unschedule_draft(request: HttpRequest, draft_id: UUID) -> Preview:
    releasing.unschedule(get_object_or_404(Draft, pk=draft_id), user_of(request))
    return _preview(draft_id)


@router.post("/drafts/{uuid:draft_id}/discard", auth=needs(roles.EDIT), response=gives(Preview))
def discard_draft(request: HttpRequest, draft_id: UUID) -> Preview:
    lifecycle.discard(get_object_or_404(Draft, pk=draft_id), user_of(request))
    return _preview(draft_id)
