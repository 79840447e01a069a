"""What an admin should look at before publishing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.chat.wording import section_title
from chatbot.guides.drafts.content import Content
from chatbot.uploads import worded
from kg.guide import CASE_SEPARATOR, SECTIONS, Row
from kg.readers import Notice


@dataclass(frozen=True, slots=True)
class Doubt:
    code: str
    text: str
    row: Row | None = None


def doubts(content: Content) -> list[Doubt]:
    notices = [Notice(**stored) for stored in content.draft.notices]
    return [
        *_about_changes(content),
        *_about_names(content),
        *(Doubt(notice.code, worded(notice)) for notice in notices),
    ]


def _about_changes(content: Content) -> Iterator[Doubt]:
    today = timezone.localdate()
    for change in content.changes:
        old, new = change.old, change.new
        if old and new and (lost := [section_title(key) for key in old.cells if key not in new.cells]):
            yield Doubt("emptied", _("“%s” had text and is now empty.") % "、".join(lost), new)
    for row in content.rows.values():
        if row.valid_to and row.valid_to < today:
            yield Doubt("out_of_date", _("It ended on %s, so citizens will not see it.") % row.valid_to, row)
        elif row.valid_from and row.valid_from > today:
            yield Doubt("out_of_date", _("Citizens will see it from %s.") % row.valid_from, row)


def _about_names(content: Content) -> Iterator[Doubt]:
    rows, findings = content.rows, content.draft.findings
    for row_id, guide in findings.get("repeated", ()):
        if row_id in rows:
            yield Doubt("repeated", _("The guide “%s” has a row of this name too.") % guide, rows[row_id])
    # The reader reports the repeats of a file.
    if edited := [rows[row_id] for row_id in content.edits if row_id in rows]:
        names = Counter((row.name, row.district, row.valid_from) for row in rows.values())
        for row in edited:
            if names[row.name, row.district, row.valid_from] > 1:
                yield Doubt("conflict", _("Another row has the same name, case and district."), row)
    for row_id, title in findings.get("alike", ()):
        if row_id in rows:
            yield Doubt("alike", _("It looks like “%s”. Check that they differ.") % title, rows[row_id])


def empty_cells(rows: Mapping[str, Row]) -> dict[str, list[Row]]:
    """By section: the rows that neither state it nor take it from the item or case above."""
    by_name = {(*row.name, row.district): row for row in rows.values()}
    empty: dict[str, list[Row]] = {key: [] for key in SECTIONS}
    for row in rows.values():
        stated = set(row.cells)
        for depth in range(len(row.cases)):
            case = CASE_SEPARATOR.join(row.cases[:depth])
            if above := by_name.get((row.category, row.item, case, row.district)):
                stated.update(above.cells)
        for key in SECTIONS.keys() - stated:
            empty[key].append(row)
    return empty
