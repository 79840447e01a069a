"""Rows that a citizen, or the matcher, could take for one another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.guide import Row
from nlp.fusion.alignment import Record
from nlp.fusion.matchers import SAME_SERVICE
from nlp.names import Terms, terms

# Low, since a warning costs only a look.
ALIKE_AT = 0.3


def look_alikes(fresh: Sequence[Row], rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    """Each fresh name with the nearest other one among all rows, a pair once."""
    # Cases of one item share most of their words, so items are compared first and cases only within one.
    yield from _alike_items(fresh, rows)
    cases: dict[tuple[str, Terms], dict[str, Row]] = defaultdict(dict)
    for row in rows:
        cases[row.item, terms(row.case)].setdefault(row.case, row)
    for row in fresh:
        twins = cases.pop((row.item, terms(row.case)), {})
        if twin := next((twin for case, twin in twins.items() if case != row.case), None):
            yield row, twin


def _alike_items(fresh: Sequence[Row], rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    new = {row.item: row for row in fresh}
    # The fresh come last, since a match gives the later of its two names first.
    items = [*{row.item: row for row in reversed(rows) if row.item not in new}.values(), *new.values()]
    matches = SAME_SERVICE.matches([Record(row.item) for row in items], at_least=ALIKE_AT) if new else []
    nearest = {one: other for one, other, _ in reversed(matches) if items[one].item in new}
    return ((items[one], items[other]) for one, other in sorted(nearest.items()))


def repeats(own: Sequence[Row], others: Sequence[Row]) -> Iterator[Row]:
    """Rows whose name and district another row has too."""
    named = {(row.item, row.case, row.district) for row in others}
    return (row for row in own if (row.item, row.case, row.district) in named)
