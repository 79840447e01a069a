"""A guide's next version. Rows keep their ids, so that labels and statistics survive an upload."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import count

from chatbot.guides.models import GuideVersion
from chatbot.guides.snapshot import Snapshot
from kg.guide import Row
from nlp.fusion.alignment import Record, unrivalled
from nlp.fusion.matchers import RENAMED_ROW
from nlp.names import conflict, terms

# The score that a rename needs, and its lead over any other for either row.
RENAMED_AT = 0.6
RENAMED_BY = 0.1

_ID = re.compile("r[0-9a-f]{12}")


def next_version(now: Snapshot, name: str, rows: Sequence[Row]) -> GuideVersion:
    """Unsaved. It keeps the links and hints that were confirmed for its rows."""
    old = now.guide(name) or GuideVersion(stored_rows=[])
    taken = {
        row.row_id for guide in now.guides if guide is not old and not guide.sample for row in guide.rows
    }
    rows = with_ids(name, rows, old.rows, taken)
    version = GuideVersion(name=name, stored_rows=[row.to_json() for row in rows])
    ids = [row.row_id for row in rows]
    version.first_seen = {
        row_id: old.first_seen.get(row_id, version.created_at.timestamp()) for row_id in ids
    }
    version.confirmed_links = {i: old.confirmed_links[i] for i in ids if i in old.confirmed_links}
    version.confirmed_hints = {i: old.confirmed_hints[i] for i in ids if i in old.confirmed_hints}
    return version


def with_ids(guide: str, rows: Sequence[Row], old: Sequence[Row], taken: set[str]) -> list[Row]:
    """`taken` holds the ids of other guides' rows."""
    ids = _ids_in_file(rows, old, taken)
    used = taken | set(ids.values())

    def unmatched() -> tuple[dict[int, Row], list[Row]]:
        new = {place: row for place, row in enumerate(rows) if place not in ids}
        return new, [row for row in old if row.row_id not in used]

    def accept(pairs: dict[int, str]) -> None:
        ids.update(pairs)
        used.update(pairs.values())

    accept(_pair(*unmatched(), lambda row: (row.name, row.district, row.valid_from, _cells(row))))
    accept(_pair(*unmatched(), lambda row: (row.name, row.district)))
    accept(_pair(*unmatched(), lambda row: (row.item, row.case, row.district, _cells(row))))
    accept(_renamed(*unmatched()))
    used.update(row.row_id for row in old)
    for place, row in unmatched()[0].items():
        # Derived from the name, so that a row dropped one month and back the next finds its labels again.
        seeds = (repr((guide, row.name, row.district, attempt)).encode() for attempt in count())
        fresh = (blake2b(seed, digest_size=6).hexdigest() for seed in seeds)
        accept({place: next(f"r{digest}" for digest in fresh if f"r{digest}" not in used)})
    return [row if row.row_id == ids[at] else replace(row, row_id=ids[at]) for at, row in enumerate(rows)]


def _cells(row: Row) -> Hashable:
    return tuple(sorted(row.cells.items()))


def _ids_in_file(rows: Sequence[Row], old: Sequence[Row], taken: set[str]) -> dict[int, str]:
    """A row copied in a spreadsheet repeats an id, which stays with the row that kept its name."""
    old_names = {row.row_id: row.name for row in old}
    places: dict[str, int] = {}
    for place, row in sorted(enumerate(rows), key=lambda pair: old_names.get(pair[1].row_id) != pair[1].name):
        if _ID.fullmatch(row.row_id) and row.row_id not in taken:
            places.setdefault(row.row_id, place)
    return {place: row_id for row_id, place in places.items()}


def _pair(new: dict[int, Row], old: list[Row], key: Callable[[Row], Hashable]) -> dict[int, str]:
    waiting = defaultdict(list)
    for row in reversed(old):
        waiting[key(row)].append(row.row_id)
    return {place: waiting[key(row)].pop() for place, row in new.items() if waiting.get(key(row))}


def _renamed(new: dict[int, Row], old: list[Row]) -> dict[int, str]:
    """Only where one old row fits one new row. A wrong guess would carry labels to another service."""
    if not (new and old):
        return {}
    places, rows = list(new), list(new.values())
    old_cells, new_cells = _with_own_cells(old), _with_own_cells(rows)
    same_cells = {(one, old_cells[key]) for key, one in new_cells.items() if key in old_cells}

    def may_be(one: int, other: int) -> bool:
        row, earlier = rows[one], old[other]
        if (one, other) in same_cells:
            return not conflict(terms(row.category), terms(earlier.category))
        return (row.category, row.district) == (earlier.category, earlier.district)

    def records(some: list[Row], telling: dict[Hashable, int]) -> list[Record]:
        own = set(telling.values())
        return [Record(row.title, row.cells if place in own else {}) for place, row in enumerate(some)]

    matches = RENAMED_ROW.matches(
        records(rows, new_cells), records(old, old_cells), at_least=RENAMED_AT, also=same_cells
    )
    fits = unrivalled([match for match in matches if may_be(match.one, match.other)], RENAMED_BY)
    return {places[one]: old[other].row_id for one, other, _ in fits}


def _with_own_cells(rows: list[Row]) -> dict[Hashable, int]:
    """By district and cells: the place of the only row that has them. Cells that rows share tell nothing."""
    keys = [(row.district, _cells(row)) for row in rows]
    counts = Counter(keys)
    return {key: place for place, key in enumerate(keys) if counts[key] == 1 and rows[place].cells}
