from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    service: str
    # A doubtful link only ever puts the row on a button.
    sure: bool = True
    # How many services the row covers. The narrowest rows answer first.
    breadth: int = 1
    # That the row is about the service, if only for some who ask.
    chance: float = 1.0


@dataclass(frozen=True, slots=True)
class Entry:
    """What matching knows of the rows that share one name."""

    category: str
    item: str
    case: str = ""
    papers: str = ""
    conditions: str = ""

    @property
    def title(self) -> str:
        return f"{self.item} {self.case}".strip()
