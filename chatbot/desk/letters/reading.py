"""Reads a file of letters: a spreadsheet with one a row, or JSON Lines."""

import datetime
import json
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from chatbot.desk.letters.headers import find_columns, make_a_letter
from chatbot.uploads import worded
from kg.readers import GuideError, Notice
from kg.readers.dates import read_date
from kg.readers.formats import read_grids
from kg.readers.grid import Grid
from kg.readers.limits import MAX_TITLE_ROWS
from kg.readers.reading import excerpt
from nlp.letters import LONGEST, Letter, LetterFileError, read_letters


@dataclass
class Reading:
    letters: list[Letter] = field(default_factory=list)
    # What whoever imports the file should know, in their language.
    remarks: list[str] = field(default_factory=list)


def read_letter_file(data: bytes, filename: str, undated: datetime.date | None = None) -> Reading:
    """`undated` is the date of a sheet's rows that have none. A fault is a LetterFileError."""
    opening = data[:1000].decode(json.detect_encoding(data), "ignore").lstrip()
    if filename.lower().endswith((".jsonl", ".json")) or opening.startswith('{"'):
        return Reading(read_letters(data))
    notices: list[Notice] = []
    try:
        grids = read_grids(data, filename, notices)
    except GuideError as error:
        raise LetterFileError(worded(error)) from error
    reading = Reading()
    for grid in grids:
        _read_sheet(grid, undated, reading)
    if not reading.letters:
        raise LetterFileError(
            _("No letters were found. Use headers such as 标题, 内容, 答复, 答复时间 and 答复部门.")
        )
    reading.remarks += map(worded, notices)
    return reading


def _read_sheet(grid: Grid, undated: datetime.date | None, reading: Reading) -> None:
    sheet = f"{grid.name}: " if grid.name else ""
    filled = [(number, line) for number, line in enumerate(grid.lines, 1) if line]
    for place, (_number, header) in enumerate(filled[: MAX_TITLE_ROWS + 1]):
        if make_a_letter((columns := find_columns(header)).keys()):
            rows = filled[place + 1 :]
            break
    else:
        reading.remarks.append(sheet + _("A table with no headers of letters was left out."))
        return
    incomplete = []
    for number, line in rows:
        cells = {role: str(line[column]) if column < len(line) else "" for role, column in columns.items()}
        try:
            if grid.ragged and any(line[len(header) :]):
                raise ValueError(_("It has more cells than the header. Put text with commas in quotes."))
            if not make_a_letter({role for role, text in cells.items() if text}):
                incomplete.append(number)
            # Printed tables repeat the header on every page.
            elif any(text != header[columns[role]] for role, text in cells.items()):
                reading.letters.append(_letter(cells, undated))
        except ValueError as error:
            raise LetterFileError(
                sheet + _("Row %(row)s: %(fault)s") % {"row": number, "fault": error}
            ) from error
    read = "、".join(header[column] for column in sorted(columns.values()))
    reading.remarks.append(sheet + _("Only these columns were read: %s") % read)
    if incomplete:
        message = _("Rows left out for lack of a question or a reply: %(count)s, from row %(row)s on.")
        reading.remarks.append(sheet + message % {"count": len(incomplete), "row": incomplete[0]})


def _letter(cells: dict[str, str], undated: datetime.date | None) -> Letter:
    words = {role: cells.get(role, "") for role in LONGEST}
    for role, longest in LONGEST.items():
        if len(words[role]) > longest:
            message = _("“%(text)s” is longer than %(limit)s characters.")
            raise ValueError(message % {"text": excerpt(words[role], 20), "limit": longest})
    # Citizens read the date as that of the reply.
    written = cells.get("replied") or cells.get("date", "")
    try:
        date = read_date(written) or undated
    except ValueError as error:
        message = _("“%s” is not a date. Write the year first, as in 2026-03-01.")
        raise ValueError(message % excerpt(written, 20)) from error
    if date is None:
        raise ValueError(_("It has no date. Add one, or give a date for all rows that lack one."))
    department = " ".join(words["department"].split()) or None
    return Letter(words["board"], date, words["title"], words["text"], words["reply"], department)
