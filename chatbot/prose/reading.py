"""Reads a prose document with the trained models, or with the starter until there are some."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import PurePath

from chatbot import progress
from chatbot.guides.publishing import sample_rows
from chatbot.training.jobs import EXTRACTION
from chatbot.training.served import Served
from kg.prose.document import Document
from kg.prose.extraction import Extraction, extract
from kg.prose.formats import is_pdf
from kg.prose.telling import prose_instead
from kg.readers import GuideError, Reading
from nlp.extraction.judging import SentenceModel
from nlp.extraction.trained import TrainedModels
from nlp.progress import Progress, part_of

# The part of the progress bar that a PDF's pages take.
PDF_SHARE = 0.6

trained = Served(EXTRACTION, TrainedModels)


@cache
def starter() -> SentenceModel:
    return SentenceModel(row.cells for row in sample_rows())


def read_file(data: bytes, filename: str, read_table: Callable[[], Reading]) -> Reading | Extraction:
    """A table where the file is one, and otherwise what its prose says."""
    progress.report("read")
    as_table: Reading | GuideError
    try:
        as_table = read_table()
    except GuideError as error:
        as_table = error
    first, report = PDF_SHARE if is_pdf(data) else 0, partial(progress.report, "prose")
    if document := prose_instead(data, filename, as_table, part_of(report, 0, first)):
        return _extract(document, PurePath(filename).stem, part_of(report, first, 1))
    if isinstance(as_table, GuideError):
        raise as_table
    return as_table


def _extract(document: Document, name: str, report: Progress) -> Extraction:
    models = trained.current()
    return extract(document, name, partial(models.judge, starter()) if models else starter().judge, report)
