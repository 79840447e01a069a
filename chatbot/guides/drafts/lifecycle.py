"""Opening, locking and closing a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from chatbot.guides import audit
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry, Draft, GuideVersion, Operation
from chatbot.locks import take_turns
from chatbot.prose.models import Source


def file_of(draft: Draft) -> str:
    return f"uploads/{draft.pk}"


def own_draft(guide: str, author: User) -> Draft:
    """Where an admin's edits to a live guide collect until they are published."""
    with transaction.atomic():
        take_turns(f"drafts of {author.pk}")
        found = Draft.objects.filter(guide=guide, author=author, filename="", state=Draft.State.OPEN).first()
        return found or Draft.objects.create(guide=guide, author=author)


@contextmanager
def changing(draft: Draft) -> Iterator[None]:
    """One change to an open draft. The first statement takes the row's lock, so changes take turns."""
    with transaction.atomic():
        if not Draft.objects.filter(pk=draft.pk, state=Draft.State.OPEN).update(revision=F("revision") + 1):
            raise RefusedError(_("This draft is scheduled, published or discarded, and cannot be changed."))
        draft.refresh_from_db()
        yield


def is_being_read(draft: Draft) -> bool:
    return draft.operations.filter(kind=Operation.Kind.READ, state__in=Operation.UNFINISHED).exists()


def discard(draft: Draft, author: User | None) -> None:
    with changing(draft):
        close(draft, Draft.State.DISCARDED)
        audit.log(author, AuditEntry.Action.DISCARD, draft.guide, draft.filename)


def close(draft: Draft, state: Draft.State) -> None:
    """The bulky parts go. The columns stay, to be remembered."""
    Draft.objects.filter(pk=draft.pk).update(state=state, notices=[], findings={}, upload=None)
    drop_upload(draft)
    transaction.on_commit(lambda: default_storage.delete(file_of(draft)), robust=True)


def drop_upload(draft: Draft) -> None:
    Source.objects.filter(draft=draft).delete()
    if draft.upload_id:
        GuideVersion.objects.filter(pk=draft.upload_id).only("pk").delete()
