"""What the page lists and draws, whatever was asked."""

from dataclasses import asdict, dataclass, field
from typing import Any

from kg.exploring.drawing import Drawing
from kg.exploring.explorer import SEARCH_PAGE, Shown


@dataclass(frozen=True, slots=True)
class Entry:
    node: Shown
    tag: str = ""
    # The row id that a click sends as the citizen's tap. Without one, a click opens the node.
    choice: str = ""


@dataclass
class Finding:
    summary: str
    entries: list[Entry] = field(default_factory=list)
    total: int = 0
    drawing: Drawing = field(default_factory=Drawing)
    # Materials that were not counted, and may be meant.
    similar: list[Shown] = field(default_factory=list)

    def to_json(self, skip: int = 0) -> dict[str, Any]:
        following = skip + SEARCH_PAGE
        return asdict(self) | {"next": following if following < self.total else None}
