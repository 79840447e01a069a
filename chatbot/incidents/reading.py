"""Reports from JSON Lines, as the Chinese Emergency Corpus has them, and from documents."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from chatbot.chat.service import clean_input
from chatbot.incidents.models import Report
from chatbot.uploads import worded
from kg.incidents.dates import full_date
from kg.prose.formats import read_document
from kg.readers.reading import GuideError
from nlp.events.cec import LONGEST_NAME, document_of
from nlp.events.inputs import sentences_of
from nlp.json_lines import read_json_lines, text_field
from nlp.text.masking import mask_personal

LONGEST_TEXT = 20_000
LONGEST_TITLE = 60
MAX_METHODS = 10

_MEDIUM = r"[一-鿿]{1,7}?(?:新闻网|网|[日晚时早晨商快周市]报|电视台)|新华社|中新社"
_SOURCE = re.compile(r"来源[:：]\s*([^\s\d]{2,30})")
_DATELINE = re.compile(rf"(?:据|^)({_MEDIUM})[^，,。]{{0,20}}?(?:报道|消息|讯|电)")
# A line under the title that only says when and where the report appeared.
_BYLINE = re.compile(r"[^，,。]{0,20}(?:(?:19|20)\d\d ?[年./-] ?\d|来源[:：])[^，,。]{0,50}")


class ReportFileError(ValueError):
    pass


def read_reports(data: bytes, filename: str) -> list[Report]:
    """They are not saved. A document holds one report."""
    try:
        reports = _read(data, filename)
    except ReportFileError as error:
        raise ReportFileError(f"{filename}: {error}") from error
    for report in reports:
        report.filename = clean_input(filename)
    return reports


def warning_of_undated(reports: Sequence[Report]) -> str:
    """Such reports are kept: the corpus has some, and most of their facts need no date."""
    if not (undated := [report.title for report in reports if not report.published]):
        return ""
    message = _(
        "%(count)d reports, such as “%(title)s”, have no date of publication in the form 2026-03-05. "
        "Their incidents are dated only where the text gives the year."
    )
    return message % {"count": len(undated), "title": undated[0]}


def _read(data: bytes, filename: str) -> list[Report]:
    if filename.lower().endswith((".jsonl", ".json", ".ndjson")):
        return read_json_lines(data, _of_line, kind="reports", fault=ReportFileError)
    try:
        document = read_document(data, filename)
    except GuideError as error:
        raise ReportFileError(worded(error)) from error
    if document is None:
        raise ReportFileError(_("Reports are read from .txt, .docx, .pdf, .html and .jsonl files."))
    return [report_of_text(document.text)]


def report_of_text(text: str) -> Report:
    """A short first line is the title, and a date or a source may follow on lines of their own."""
    if len(text) > LONGEST_TEXT:
        raise ReportFileError(_("A report may have %d characters at most.") % LONGEST_TEXT)
    lines = [line for line in map(clean_input, text.splitlines()) if line]
    if not lines:
        raise ReportFileError(_("The report has no text."))
    has_title = len(lines) > 1 and len(lines[0]) <= LONGEST_TITLE and "。" not in lines[0]
    title, byline = lines.pop(0) if has_title else "", ""
    while len(lines) > 1 and _BYLINE.fullmatch(lines[0]):
        byline += f" {lines.pop(0)}"
    # An official report is dated at its end.
    if len(lines) > 1 and len(lines[-1]) <= len("二〇二六年十二月二十八日") and full_date(lines[-1]):
        byline += f" {lines.pop()}"
    return _report(title, byline, _sentences("\n".join(lines)))


def _of_line(line: int, fields: dict[str, Any]) -> Report:
    title, byline, source, category = (
        text_field(fields, name, LONGEST_NAME, required=False)
        for name in ("title", "report_time", "source", "category")
    )
    if "sentences" in fields:
        sentences = document_of(line, {"events": []} | fields).sentences
        report = _report(title, byline, [sentence.text for sentence in sentences])
        report.events = [[place, *event] for place, each in enumerate(sentences) for event in each.events]
    else:
        report = _report(title, byline, _sentences(text_field(fields, "text", LONGEST_TEXT)))
    if report.events:
        report.events_are = Report.Events.LABELLED
    methods = fields.get("methods") or []
    if not isinstance(methods, list) or len(methods) > MAX_METHODS:
        raise ValueError(f'"methods" must be a list of at most {MAX_METHODS} names')
    report.methods = [text_field({"methods": name}, "methods", LONGEST_NAME) for name in methods]
    report.category, report.source = category, source or report.source
    return report


def _sentences(text: str) -> list[str]:
    """Masked first: the cut through a long sentence could leave a number in two halves."""
    return [sentence for _start, sentence in sentences_of(mask_personal(text))]


def _report(title: str, byline: str, sentences: list[str]) -> Report:
    # Masking swaps one character for one, so the events' spans still hold.
    sentences = list(map(mask_personal, sentences))
    if not (text := "".join(sentences).strip()):
        raise ReportFileError(_("The report has no text."))
    if len(text) > LONGEST_TEXT:
        raise ReportFileError(_("A report may have %d characters at most.") % LONGEST_TEXT)
    title = mask_personal(title) or text[: LONGEST_TITLE // 2]
    source = _SOURCE.search(byline) or re.search(f"({_MEDIUM})", byline) or _DATELINE.search(text[:100])
    return Report(
        fingerprint=hashlib.sha256(f"{title}\0{text}".encode()).hexdigest(),
        title=title,
        sentences=sentences,
        published=full_date(byline),
        source=source[1] if source else "",
        events_are=Report.Events.WAITING,
    )
