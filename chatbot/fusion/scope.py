"""The rows among which merges are proposed: one draft's, or every live guide's."""

from functools import cached_property
from hashlib import blake2b

from chatbot.guides.drafts.content import Content
from chatbot.guides.models import Draft, GuideVersion, RowEdit
from chatbot.guides.stored import live_guides, stored_version
from kg.guide import Row


def rows_being_removed() -> set[str]:
    removals = RowEdit.objects.filter(removed=True, draft__state__in=Draft.UNFINISHED)
    return set(removals.values_list("row_id", flat=True))


class Scope:
    def __init__(self, draft: Draft | None = None) -> None:
        self.draft = draft
        self.content = Content.of(draft) if draft else None
        self.live = [stored_version(pk) for pk in live_guides().values_list("pk", flat=True)]

    @cached_property
    def others(self) -> list[GuideVersion]:
        """The live guides that would stay beside the draft."""
        if self.draft is None:
            return self.live
        return [guide for guide in self.live if guide.name != self.draft.guide and not guide.sample]

    @cached_property
    def rows(self) -> dict[str, Row]:
        gone = rows_being_removed()
        live = {row.row_id: row for guide in self.others for row in guide.rows if row.row_id not in gone}
        return live | (self.content.rows if self.content else {})

    def guide_of(self, row_id: str) -> str:
        if self.content and row_id in self.content.rows:
            return self.content.draft.guide
        return next(guide.name for guide in self.others if row_id in guide.by_id)

    def may_drop(self, row_id: str) -> bool:
        """A live row never gives way to one that may not be published."""
        return row_id in (self.content.rows if self.content else self.rows)

    def uploads(self) -> list[tuple[list[Row], list[Row], list[Row]]]:
        """The arguments of `propose`. Live guides are taken as if uploaded one after another."""
        if not self.content:
            return [
                (guide.rows, [row for earlier in self.live[:place] for row in earlier.rows], [])
                for place, guide in enumerate(self.live)
            ]
        # With the deleted rows, so that a merge leaves the other proposals standing.
        rows = list((self.content.unedited | self.content.rows).values())
        replaced = [] if self.content.live.sample else self.content.live.rows
        return [(rows, [row for guide in self.others for row in guide.rows], replaced)]

    @cached_property
    def key(self) -> str:
        """Changes whenever `uploads` does."""
        parts: list[object] = [guide.pk for guide in self.live]
        if content := self.content:
            edited = [edit.row for edit in content.edits.values() if edit.row]
            parts += [content.draft.guide, content.draft.upload_id, edited]
        return blake2b(repr(parts).encode(), digest_size=8).hexdigest()
