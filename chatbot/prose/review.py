"""An admin's way through the rows of a prose draft. Until it is done, the draft cannot be published."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.guides.drafts import editing
from chatbot.guides.drafts.content import Content, fingerprint
from chatbot.guides.drafts.lifecycle import changing
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from chatbot.prose.models import Source
from kg.guide import Row
from kg.prose.document import Stretch
from kg.prose.usage import Placed, place, unused


@dataclass(frozen=True)
class Review:
    content: Content
    source: Source

    @classmethod
    def of(cls, content: Content) -> Self | None:
        source = Source.objects.filter(draft=content.draft).first() if content.draft.filename else None
        return cls(content, source) if source else None

    @cached_property
    def waiting(self) -> list[str]:
        """A row that someone corrected or wrote has been reviewed by that."""
        done = {*self.source.accepted, *self.content.edits}
        return [row_id for row_id in self.content.rows if row_id not in done]

    def after(self, row_id: str) -> str:
        """The next row to review, or "" where there is none."""
        order = list(self.content.unedited)
        later = set(order[order.index(row_id) :] if row_id in order else ())
        return min(self.waiting, key=lambda other: other not in later, default="")

    def cells(self, row: Row) -> dict[str, Placed]:
        places = self.source.found.get(row.row_id, {}).get("places", {})
        return {
            key: place(self.source.text, cell, [(start, end) for start, end in places.get(key, ())])
            for key, cell in row.cells.items()
        }

    def names(self, row: Row) -> list[Stretch]:
        extracted = [(start, end) for start, end in self.source.found.get(row.row_id, {}).get("names", ())]
        return place(self.source.text, "\n".join([row.item, *row.cases]), extracted).stretches

    def doubts(self, row_id: str) -> dict[str, str]:
        return dict(self.source.found.get(row_id, {}).get("doubts", {}))

    @cached_property
    def unused(self) -> list[Stretch]:
        """As the draft stands now: text that an admin takes out of a cell is unused again."""
        used = [(start, end) for start, end in self.source.headings]
        for row in self.content.rows.values():
            used += self.names(row)
            used += [stretch for placed in self.cells(row).values() for stretch in placed.stretches]
        return unused(self.source.text, used)


def settle_row(draft: Draft, row_id: str, row: Row | None, *, seen: str, author: User) -> None:
    """Accepts the row as it stands, or saves its correction. None deletes it."""
    with changing(draft):
        content = Content.of(draft)
        if row is None or row != content.rows.get(row_id) or fingerprint(row) != seen:
            editing.save_row(draft, row_id, row, seen=seen, author=author)
        if row is not None and row == content.unedited.get(row_id):
            source = Source.objects.get(draft=draft)
            source.accepted = sorted({*source.accepted, row_id})
            source.save(update_fields=["accepted"])


def finish(draft: Draft) -> None:
    with changing(draft):
        draft.confirmed_at = timezone.now()
        require_review(Content.of(draft))
        draft.save(update_fields=["confirmed_at"])


def require_review(content: Content) -> None:
    review = Review.of(content)
    if review and (review.waiting or not content.draft.confirmed_at):
        raise RefusedError(_("These rows were extracted from prose. Check each against its source first."))
