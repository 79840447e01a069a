"""Rows whose whole name is one of the catalogue's, in other words."""

from collections import defaultdict
from collections.abc import Iterable

from nlp.catalogue.targets import Target, known_names
from nlp.fusion.alignment import Record
from nlp.fusion.matchers import SAME_SERVICE

REWORDED_AT = 0.5


def reworded_targets(titles: Iterable[str]) -> dict[str, set[Target]]:
    known, records = known_names(), [Record(title) for title in dict.fromkeys(titles)]
    found = defaultdict(set)
    for one, other, _ in SAME_SERVICE.matches(records, list(map(Record, known.names)), at_least=REWORDED_AT):
        # Favouring an umbrella would let a row answer for services that it may not cover.
        if len(known.targets[other].services) == 1:
            found[records[one].name].add(known.targets[other])
    return found
