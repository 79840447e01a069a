"""Pointer moves that need no draft. Each names what the admin saw, so it undoes nobody's later work."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from chatbot.guides import audit
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import AuditEntry, GuideVersion, Operation, Release
from chatbot.guides.publishing import move_pointer
from chatbot.guides.snapshot import Snapshot
from chatbot.guides.stored import guides_of


def request_roll_back(release: Release, *, seen: int, author: User) -> Operation:
    arguments = {"release": release.pk, "seen": seen}
    return Operation.objects.create(kind=Operation.Kind.ROLL_BACK, author=author, arguments=arguments)


def roll_back(release: int, *, seen: int, author: User | None) -> Snapshot:
    """Only the guides go back. The model and the labels stay as they are."""
    guides = guides_of(Release.objects.get(pk=release).pk)

    def change(now: Snapshot) -> Snapshot:
        if now.release == release:
            return now
        if now.release != seen:
            raise _overtaken()
        return now.with_guides(guides, release)

    def record(after: Snapshot) -> None:
        audit.log(author, AuditEntry.Action.ROLL_BACK, detail=f"#{seen} → #{release}", release=release)

    return move_pointer(change, author_id=author.pk if author else None, record=record)


def remove_guide(version: GuideVersion, *, author: User | None) -> Snapshot:
    def change(now: Snapshot) -> Snapshot:
        live = now.guide(version.name)
        if live is None:
            return now
        if live != version:
            raise _overtaken()
        return now.with_guides([guide for guide in now.guides if guide != version])

    def record(after: Snapshot) -> None:
        counts = {"removed": len(version.rows)}
        audit.log(author, AuditEntry.Action.REMOVE, version.name, release=after.release, counts=counts)

    return move_pointer(change, author_id=author.pk if author else None, record=record)


def _overtaken() -> RefusedError:
    return RefusedError(
        _("Someone published after you opened that page. Look at what is live, then try again.")
    )
