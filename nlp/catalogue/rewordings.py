"""Rows whose whole name is one of the catalogue's, in other words."""

from collections.abc import Iterable

from nlp.catalogue.written_rows import official_rows
from nlp.fusion.alignment import Record
from nlp.fusion.matchers import SAME_SERVICE

REWORDED_AT = 0.8


def reworded_services(titles: Iterable[str]) -> dict[str, set[str]]:
    """By title: the services of the official name that is most like it."""
    official, records = official_rows(), [Record(title) for title in dict.fromkeys(titles)]
    known = [Record(row.entry.item) for row in official]
    found: dict[str, set[str]] = {}
    for one, other, _ in SAME_SERVICE.matches(records, known, at_least=REWORDED_AT):
        found.setdefault(records[one].name, set(official[other].services))
    return found
