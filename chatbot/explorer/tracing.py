"""The path behind a reply, whether it was given just now or stored."""

from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from chatbot.chat import wording
from chatbot.explorer.findings import Entry, Finding
from chatbot.explorer.scopes import Opened
from kg.exploring.explorer import Shown
from kg.exploring.paths import Reached, draw_path
from kg.guide import Row
from kg.schema import path_of

# What was asked is drawn like a labelled question, but is no node of the graph.
ASKED = "asked"


def trace(opened: Opened, question: str, reply: dict[str, Any], day: date) -> Finding:
    explorer, finding = opened.explorer, Finding(wording.message(reply, None))

    def in_force(row_id: str) -> bool:
        return opened.rows[row_id].valid_on(day)

    def subject_of(row: Row) -> Shown:
        return explorer.show(path_of(explorer.store.version, row)[-1])

    if reply["status"] == "answer":
        rows = [opened.rows[reply["row_id"]]]
        sections = reply["asked"] or [section["key"] for section in reply["sections"]]
        answers = draw_path(finding.drawing, explorer, rows[0], in_force, sections)
        sureness = _("Confidence %d%%") % round(100 * reply["confidence"])
        finding.entries = [Entry(subject_of(rows[0]), sureness), *map(_entry, answers)]
    else:
        rows = [opened.rows[option["row_id"]] for option in reply["options"] or reply["related"]]
        for row in rows:
            draw_path(finding.drawing, explorer, row, in_force, ())
        finding.entries = [Entry(subject_of(row), choice=row.row_id) for row in rows]

    for row in rows if question else ():
        finding.drawing.join(Shown(ASKED, "Question", question, ""), "ASKS_ABOUT", subject_of(row))
    return finding


def _entry(reached: Reached) -> Entry:
    tag = wording.section_title(reached.section)
    if reached.lender:
        tag = _("%(section)s, taken from “%(name)s”") % {"section": tag, "name": reached.lender.caption}
    return Entry(reached.answer, tag)
