"""What the pointer names, as one value that can be changed and built before anything is stored."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from uuid import UUID

from chatbot.guides.models import GuideVersion, Live
from chatbot.guides.stored import guides_of
from chatbot.training.models import ModelVersion
from kg.guide import Row


@dataclass(frozen=True)
class Snapshot:
    guides: list[GuideVersion] = field(default_factory=list)
    # None until these guides are stored as a release.
    release: int | None = None
    model: ModelVersion | None = None
    last_label: int = 0
    stamp: UUID | None = None

    @cached_property
    def rows(self) -> list[Row]:
        return [row for guide in self.guides for row in guide.rows]

    @property
    def key(self) -> str:
        return blake2b(b"".join(guide.id.bytes for guide in self.guides), digest_size=8).hexdigest()

    @property
    def sample(self) -> bool:
        return any(guide.sample for guide in self.guides)

    def guide(self, name: str) -> GuideVersion | None:
        return next((guide for guide in self.guides if guide.name == name), None)

    def with_guide(self, guide: GuideVersion) -> "Snapshot":
        """In place of the guide of that name, and of the sample."""
        others = [other for other in self.guides if other.name != guide.name and not other.sample]
        return self.with_guides([*others, guide])

    def with_guides(self, guides: list[GuideVersion], release: int | None = None) -> "Snapshot":
        return replace(self, guides=sorted(guides, key=lambda guide: guide.name), release=release)


def live_snapshot() -> Snapshot:
    live = Live.objects.select_related("model").first()
    if live is None:
        return Snapshot()
    pointed = Snapshot(model=live.model, last_label=live.last_label, stamp=live.stamp)
    return pointed.with_guides(guides_of(live.release_id), live.release_id)
