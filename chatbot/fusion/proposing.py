"""Proposes merges in two stages: within an upload, and then what is left of it against what is live."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from kg.guide import CASE_SEPARATOR, Row
from kg.materials import materials_in
from nlp.fusion.alignment import Record
from nlp.fusion.matchers import SAME_MATERIAL, SAME_SERVICE, NameMatcher
from nlp.fusion.wording import material_wording
from nlp.names import conflict, terms

WITHIN, AGAINST_LIVE = "within", "against_live"
SAME_MATERIAL_AT = 0.6
# Higher, since merging rows takes one's text away from citizens.
SAME_ROW_AT = 0.9
# How many rows of one name a row is compared with.
RIVALS = 20

# By name: the names that it matches, with their scores, best first.
Alike = dict[str, list[tuple[str, float]]]


class Proposal(NamedTuple):
    """`one` would give way to `other`. They are names of materials, or ids of rows."""

    kind: str
    stage: str
    one: str
    other: str
    score: float


def propose(rows: Sequence[Row], others: Sequence[Row] = (), replaced: Sequence[Row] = ()) -> list[Proposal]:
    """`others` are the other live guides' rows, and `replaced` the live rows of this one."""
    return [*_of_rows(rows, others), *_of_materials(material_uses(rows), material_uses([*others, *replaced]))]


def material_uses(rows: Iterable[Row]) -> Counter[str]:
    return Counter(name for row in rows for name in materials_in(row.cells.get("materials", "")))


def _alike(matcher: NameMatcher, at_least: float, names: list[str], known: list[str] | None = None) -> Alike:
    records = None if known is None else list(map(Record, known))
    matches = matcher.matches(list(map(Record, names)), records, at_least=at_least)
    alike = defaultdict(list)
    for one, other, score in sorted(matches, key=lambda match: (-round(match.score, 2), match.other)):
        alike[names[one]].append(((known or names)[other], round(score, 2)))
    return alike


def _of_materials(uses: Counter[str], live: Counter[str]) -> Iterator[Proposal]:
    def precedence(name: str) -> tuple[object, ...]:
        return -live[name], -uses[name], -len(name), name != material_wording(name), name

    names = sorted(uses, key=precedence)
    within = _alike(SAME_MATERIAL, SAME_MATERIAL_AT, names)
    left = [name for name in names if name not in within and name not in live]
    against = _alike(SAME_MATERIAL, SAME_MATERIAL_AT, left, sorted(live.keys() - uses.keys(), key=precedence))
    for stage, alike in (WITHIN, within), (AGAINST_LIVE, against):
        yield from (Proposal("material", stage, name, *alike[name][0]) for name in names if name in alike)


def _of_rows(rows: Sequence[Row], others: Sequence[Row]) -> Iterator[Proposal]:
    alike = _alike(SAME_SERVICE, SAME_ROW_AT, _titles(rows))
    # A later title may have the earlier row, in some district.
    for title, found in [(title, list(found)) for title, found in alike.items()]:
        for other, score in found:
            alike[other].append((title, score))
    earlier, left = _Shelf(lambda row: (row.district, row.category)), []
    for row in rows:
        if twin := earlier.twin(row, alike):
            yield Proposal("row", WITHIN, row.row_id, *twin)
        else:
            left.append(row)
            earlier.add(row)

    # Each guide has categories of its own.
    live = _Shelf(lambda row: (row.district,))
    for row in others:
        live.add(row)
    alike = _alike(SAME_SERVICE, SAME_ROW_AT, _titles(left), _titles(others))
    for row in left:
        if twin := live.twin(row, alike):
            yield Proposal("row", AGAINST_LIVE, row.row_id, *twin)


def _titles(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(row.title for row in rows))


class _Shelf:
    """Rows by title, and by whatever else two duplicates must share."""

    def __init__(self, place: Callable[[Row], tuple[str, ...]]) -> None:
        self._place = place
        self._rows: dict[tuple[str, ...], list[Row]] = defaultdict(list)

    def add(self, row: Row) -> None:
        self._rows[row.title, *self._place(row)].append(row)

    def twin(self, row: Row, alike: Alike) -> tuple[str, float] | None:
        for title, score in [(row.title, 1.0), *alike.get(row.title, ())]:
            for other in self._rows.get((title, *self._place(row)), [])[:RIVALS]:
                if _may_repeat(row, other):
                    return other.row_id, score
        return None


def _may_repeat(one: Row, other: Row) -> bool:
    return (
        one.overlaps(other)
        and not (stands_under(one, other) or stands_under(other, one))
        and (one.category == other.category or not conflict(terms(one.category), terms(other.category)))
    )


def stands_under(case: Row, above: Row) -> bool:
    return case.category == above.category and case.title.startswith(above.title + CASE_SEPARATOR)
