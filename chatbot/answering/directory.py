"""A release's rows, to look up, browse and suggest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from heapq import nsmallest
from os.path import commonprefix

from chatbot.answering.reply import Option, Source
from kg.guide import Row
from kg.prose.notes import Note, notes_of, question_of
from nlp.catalogue.entries import Entry
from nlp.matching import notes
from nlp.text.cleaning import clean, normalise, subject
from nlp.text.synonyms import standardise

MAX_SIBLINGS = 30
DIFFERENCE_LENGTH = 24


def group_by_name(rows: Iterable[Row]) -> list[list[Row]]:
    """Rows of one name differ by district, by date or in their cells. They match as one entry."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.name].append(row)
    return list(groups.values())


def entry_of(group: Sequence[Row]) -> Entry:
    cells = group[0].cells
    return Entry(*group[0].name, cells.get("materials", ""), cells.get("conditions", ""))


class Directory:
    def __init__(self, rows: Sequence[Row], hints: Mapping[str, str], sources: Mapping[str, Source]) -> None:
        self.rows = {row.row_id: row for row in rows}
        self.sources = sources
        self.groups = group_by_name(rows)
        self.entries = [entry_of(group) for group in self.groups]
        self.place = {row.row_id: place for place, group in enumerate(self.groups) for row in group}
        self.districts = sorted({row.district for row in rows} - {""})
        self._hints = hints
        self._dated = [
            place for place, group in enumerate(self.groups) if any(r.valid_from or r.valid_to for r in group)
        ]
        self._by_item: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in rows:
            self._by_item[row.category, row.item].append(row)

    def current(self, row_id: str, today: date) -> Row | None:
        row = self.rows.get(row_id)
        return row if row and row.valid_on(today) else None

    def lapsed(self, today: date) -> list[int]:
        """Entries with no row in force."""
        return [place for place in self._dated if not any(row.valid_on(today) for row in self.groups[place])]

    def versions(self, place: int, today: date, district: str = "") -> list[Row]:
        """An entry's rows in force: the district's own, else those for everywhere, else all."""
        rows = [row for row in self.groups[place] if row.valid_on(today)]
        if not district:
            return rows
        own = [row for row in rows if row.district == district]
        return own or [row for row in rows if not row.district] or rows

    def siblings(self, row: Row, today: date) -> list[Row]:
        return [
            other
            for other in self._by_item[row.category, row.item]
            if other is not row and other.district == row.district and other.valid_on(today)
        ][:MAX_SIBLINGS]

    def option(self, row: Row) -> Option:
        hint = self._difference(row) or self._hints.get(row.row_id, "")
        return Option(row.row_id, row.category, row.item, row.case, row.district, hint)

    def options(self, row_ids: Iterable[str], today: date) -> list[Option]:
        return [self.option(row) for row_id in row_ids if (row := self.current(row_id, today))]

    def categories(self, today: date) -> list[tuple[str, int]]:
        return list(Counter(row.category for row in self.rows.values() if row.valid_on(today)).items())

    def browse(self, category: str, today: date) -> list[Option]:
        return self.options((row.row_id for row in self.rows.values() if row.category == category), today)

    def suggest(self, text: str, today: date, limit: int = 6) -> list[Option]:
        """Rows whose name or hint holds what was typed so far, the shortest names first."""
        typed = standardise(subject(clean(text)))
        found = (
            (len(name), place, row)
            for place, (name, row) in enumerate(self._searchable if typed else ())
            if typed in name and row.valid_on(today)
        )
        return [self.option(row) for _, _, row in nsmallest(limit, found)]

    def search_notes(self, cleaned: str) -> list[tuple[notes.Hit, Row, Note]]:
        held, index = self._notes
        return [(hit, *held[hit.place]) for hit in index.search(cleaned)]

    @cached_property
    def _notes(self) -> tuple[list[tuple[Row, Note]], notes.NoteIndex]:
        held = [(row, note) for row in self.rows.values() for note in notes_of(row)]
        return held, notes.NoteIndex(
            [notes.Entry(row.title, question_of(note), note.text) for row, note in held]
        )

    @cached_property
    def _searchable(self) -> list[tuple[str, Row]]:
        return [
            (standardise(subject(normalise(row.title + self._hints.get(row.row_id, "")))), row)
            for row in self.rows.values()
        ]

    def _difference(self, row: Row) -> str:
        """Words that tell a row from others of the same name and district."""
        twins = [
            other
            for other in self.groups[self.place[row.row_id]]
            if other is not row
            and (other.district, other.valid_from, other.valid_to)
            == (row.district, row.valid_from, row.valid_to)
        ]
        theirs = {line for twin in twins for cell in twin.cells.values() for line in cell.splitlines()}
        for cell in row.cells.values() if twins else ():
            for line in cell.splitlines():
                if line not in theirs:
                    shared = max((len(commonprefix([line, other])) for other in theirs), default=0)  # noqa: RUF071
                    return line[max(0, shared - DIFFERENCE_LENGTH // 2) :][:DIFFERENCE_LENGTH]
        return ""
