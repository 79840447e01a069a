"""A draft is approved as the publisher saw it, and goes live now or on its date."""

from datetime import datetime
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.guides import audit
from chatbot.guides.drafts import trial
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.lifecycle import changing, close, is_being_read
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry, Draft, Operation
from chatbot.guides.publishing import move_pointer
from chatbot.guides.snapshot import Snapshot
from chatbot.guides.stored import stored_version
from chatbot.prose.review import require_review


def approve(
    draft: Draft,
    author: User,
    *,
    revision: int,
    seen: str,
    overwrite: bool = False,
    at: datetime | None = None,
) -> Operation:
    """`revision` and `seen` say which state of the draft, and which live version, the preview showed."""
    with changing(draft):
        if draft.revision != revision + 1 or is_being_read(draft):
            raise RefusedError(_("The draft changed after you opened the preview. Check it again."))
        content = Content.of(draft)
        _check(content, seen)
        if content.overwrites and not overwrite:
            raise RefusedError(_("This would overwrite other people's work. Keep their rows, or confirm it."))
        # Approving changes no row, so the preview's findings hold.
        draft.state, draft.revision = Draft.State.APPROVED, revision
        draft.save(update_fields=["state", "revision"])
        if at:
            audit.log(
                author, AuditEntry.Action.SCHEDULE, draft.guide, f"{timezone.localtime(at):%Y-%m-%d %H:%M}"
            )
        return Operation.objects.create(
            kind=Operation.Kind.PUBLISH,
            draft=draft,
            author=author,
            arguments={"seen": content.live_id},
            due_at=at or timezone.now(),
        )


def unschedule(draft: Draft, author: User) -> None:
    with transaction.atomic():
        if not draft.operations.filter(kind=Operation.Kind.PUBLISH, state=Operation.State.QUEUED).delete()[0]:
            raise RefusedError(_("This draft is no longer waiting for its date."))
        reopen(draft)
        audit.log(author, AuditEntry.Action.UNSCHEDULE, draft.guide)


def reopen(draft: Draft) -> None:
    Draft.objects.filter(pk=draft.pk, state=Draft.State.APPROVED).update(state=Draft.State.OPEN)


def publish(draft: Draft, *, seen: str, author: User | None) -> Snapshot:
    """What others published since `seen` stays. Where it cannot, nothing is published."""
    counts: dict[str, int] = {}

    def change(now: Snapshot) -> Snapshot:
        nonlocal counts
        content = Content(draft, now.guide(draft.guide))
        _check(content, seen)
        counts = content.counts
        return content.applied_to(now)

    def record(after: Snapshot) -> None:
        if not Draft.objects.select_for_update().filter(
            pk=draft.pk, state=draft.state, revision=draft.revision
        ):
            raise RefusedError(_("The draft changed after you opened the preview. Check it again."))
        close(draft, Draft.State.PUBLISHED)
        audit.log(
            author,
            AuditEntry.Action.PUBLISH,
            draft.guide,
            draft.filename,
            release=after.release,
            counts=counts,
        )

    trial.forget(draft)
    return move_pointer(change, author_id=author.pk if author else None, record=record)


def _check(content: Content, seen: str) -> None:
    draft = content.draft
    if draft.filename and not draft.upload_id:
        raise RefusedError(_("The file has not been read, so there is nothing to publish."))
    if not draft.filename and not content.live_id:
        raise RefusedError(_("This guide is no longer live, so these edits have nothing to apply to."))
    if not content.rows:
        raise RefusedError(_("A guide needs at least one row. To take it down, remove the guide."))
    require_review(content)
    if seen != content.live_id and content.undoes_work_since(stored_version(UUID(seen)) if seen else None):
        raise RefusedError(
            _(
                "Someone else changed the same rows first, so nothing was published. "
                "The draft is kept, and its preview marks those rows."
            )
        )
