from collections.abc import Sequence
from typing import Self

from django.db import models

from chatbot.guides.models import Draft
from kg.guide import Row
from kg.prose.extraction import Extraction


class Source(models.Model):
    """The text that a draft's rows were extracted from. It goes when the draft closes."""

    draft = models.OneToOneField(Draft, models.CASCADE, primary_key=True, related_name="source")
    text = models.TextField()
    # Stretches of the text: those read as headings, and by row id those of each row's names and cells.
    headings = models.JSONField(default=list)
    found = models.JSONField(default=dict)
    # Ids of the rows that an admin accepted as they were extracted.
    accepted = models.JSONField(default=list)

    @classmethod
    def of(cls, draft: Draft, extraction: Extraction, rows: Sequence[Row]) -> Self:
        """Unsaved. `rows` are the extraction's, now with their ids."""
        found = {
            row.row_id: {"names": its.names, "places": its.places, "doubts": its.doubts}
            for row, its in zip(rows, extraction.found, strict=True)
        }
        return cls(draft=draft, text=extraction.document.text, headings=extraction.headings, found=found)


def is_prose(draft: Draft) -> bool:
    return bool(draft.filename) and Source.objects.filter(draft=draft).exists()
