"""What a guide is made of."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

CASE_SEPARATOR = " > "

# The standard sections, in the order of the table, with their column headers.
SECTIONS = {
    "conditions": "办理条件",
    "materials": "所需材料",
    "procedure": "办理流程",
    "location": "办理地点",
    "method_time": "办理方式与时限",
    "fee": "收费",
    "phone": "咨询电话",
    "legal_basis": "法律依据",
}


@dataclass(frozen=True, slots=True)
class Row:
    category: str
    item: str
    case: str = ""
    # Filled cells only. A key is one of SECTIONS, or the header of an extra column.
    cells: dict[str, str] = field(default_factory=dict)
    district: str = ""
    valid_from: date | None = None
    valid_to: date | None = None
    row_id: str = ""

    @property
    def name(self) -> tuple[str, str, str]:
        return self.category, self.item, self.case

    @property
    def cases(self) -> list[str]:
        return self.case.split(CASE_SEPARATOR) if self.case else []

    @property
    def title(self) -> str:
        return CASE_SEPARATOR.join([self.item, *self.cases])

    def valid_on(self, day: date) -> bool:
        return (self.valid_from or day) <= day <= (self.valid_to or day)

    def overlaps(self, other: "Row") -> bool:
        """Whether both are in force on some day."""
        start = max(self.valid_from or date.min, other.valid_from or date.min)
        return self.valid_on(start) and other.valid_on(start)

    def to_json(self) -> dict[str, Any]:
        return {
            "row_id": self.row_id,
            "category": self.category,
            "item": self.item,
            "case": self.case,
            # Pairs, because PostgreSQL does not keep the order of a JSON object's keys.
            "cells": list(self.cells.items()),
            "district": self.district,
            "valid": [day and day.isoformat() for day in (self.valid_from, self.valid_to)],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        start, end = (day and date.fromisoformat(day) for day in data["valid"])
        names = data["category"], data["item"], data["case"]
        return cls(*names, dict(data["cells"]), data["district"], start, end, data["row_id"])
