"""What a turn takes in and gives back. docs/api.md describes each field."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["answer", "ask", "related", "none"]
Reason = Literal[
    "",
    # Why a reply asks back.
    "which_item",
    "which_case",
    "which_district",
    "which_version",
    # Why it declines.
    "no_guide",
    "no_match",
    "not_covered",
    "no_subject",
    "none_of_these",
    "withdrawn",
    "unrelated",
    "office_info",
    "progress",
    "complaint",
    "human",
    "greeting",
    "thanks",
]

NONE_OF_THESE = "none"


@dataclass(slots=True)
class Option:
    """A row as a button."""

    row_id: str
    category: str
    item: str
    case: str
    district: str = ""
    hint: str = ""


@dataclass(slots=True)
class Section:
    key: str
    text: str


@dataclass(slots=True)
class Passage:
    """One note out of a row's 常见问题 or 注意事项, verbatim."""

    row_id: str
    item: str
    case: str
    key: str
    text: str


@dataclass(slots=True)
class Source:
    name: str
    date: str
    sample: bool = False


@dataclass(slots=True)
class Reply:
    status: Status = "none"
    reason: Reason = ""
    row_id: str = ""
    category: str = ""
    item: str = ""
    case: str = ""
    district: str = ""
    intent: str = "unclear"
    text: str = ""
    # Keys of the sections asked for, main one first. Empty means the overview.
    asked: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    # Of "proxy", "rush" and "progress": asked about, and mentioned nowhere in the row.
    silent_on: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    # Notes of the guide that speak of what was asked.
    passages: list[Passage] = field(default_factory=list)
    siblings: list[Option] = field(default_factory=list)
    source: Source | None = None
    options: list[Option] = field(default_factory=list)
    # Rows that staff gave for a very similar question.
    related: list[Option] = field(default_factory=list)
    # The catalogue service that was understood, where the guide does not cover it.
    service: str = ""
    confidence: float = 0.0
    release: int | None = None
    model: str = ""


@dataclass(slots=True)
class Context:
    """What one turn leaves for the next. Plain values, stored as JSON."""

    row_id: str = ""
    options: list[str] = field(default_factory=list)
    reason: Reason = ""
    intents: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    district: str = ""


@dataclass(slots=True)
class Outcome:
    reply: Reply
    context: Context
    # Milliseconds by step.
    timings: dict[str, float]
    # The best rows with their confidence, for staff.
    scores: list[tuple[str, float]]
