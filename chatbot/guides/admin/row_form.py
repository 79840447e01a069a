from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from chatbot.chat.wording import section_title
from chatbot.guides.admin.wording import FIELDS
from chatbot.guides.drafts.content import fingerprint
from kg.guide import CASE_SEPARATOR, SECTIONS, Row
from kg.prose.notes import NOTE_KEYS
from kg.readers.limits import MAX_CELL_LENGTH
from kg.readers.names import DITTO, PLACEHOLDER

DATES = ("valid_from", "valid_to")


def _field_name(key: str) -> str:
    return key if key in SECTIONS else f"extra_{blake2b(key.encode(), digest_size=6).hexdigest()}"


class RowForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, row: Row | None, guide: Iterable[Row]) -> None:
        super().__init__(data, initial={"seen": fingerprint(row)}, label_suffix="")
        self.row = row or Row("", "")
        for name, title in FIELDS.items():
            options: dict[str, Any] = {
                "label": title,
                "initial": getattr(self.row, name),
                "required": name == "item",
            }
            if name in DATES:
                self.fields[name] = forms.DateField(
                    widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options
                )
            else:
                self.fields[name] = forms.CharField(max_length=MAX_CELL_LENGTH, **options)
        self.fields["case"].help_text = _("Separate nested cases with “ > ”.")
        self.fields["valid_to"].help_text = _("Both days count. Empty means no limit.")
        self.keys = dict.fromkeys(
            [*SECTIONS, *self.row.cells, *(key for other in guide for key in other.cells), *NOTE_KEYS]
        )
        for key in self.keys:
            text = self.row.cells.get(key, "")
            self.fields[_field_name(key)] = forms.CharField(
                label=section_title(key),
                initial=text,
                required=False,
                max_length=MAX_CELL_LENGTH,
                widget=forms.Textarea({"rows": min(14, 2 + text.count("\n") + len(text) // 120)}),
            )

    def names(self) -> list[forms.BoundField]:
        return [self[name] for name in FIELDS]

    def sections(self) -> list[forms.BoundField]:
        return [self[_field_name(key)] for key in self.keys]

    def clean(self) -> dict[str, Any]:
        """Refuses what a file could not say, so that an export still imports back unchanged."""
        data = self.cleaned_data
        for name, text in list(data.items()):
            if isinstance(text, str) and (
                DITTO.fullmatch(text) or (name == "item" and PLACEHOLDER.fullmatch(text))
            ):
                self.add_error(name, _("Write the text out: citizens see this row by itself."))
        if data.get("valid_from") and data.get("valid_to") and data["valid_to"] < data["valid_from"]:
            self.add_error("valid_to", _("The row would end before it starts."))
        return data

    def to_row(self, row_id: str) -> Row:
        data = self.cleaned_data
        cells = {key: data[_field_name(key)].replace("\r\n", "\n") for key in self.keys}
        return Row(
            category=self._name("category"),
            item=self._name("item"),
            case=CASE_SEPARATOR.join(filter(None, map(str.strip, self._name("case").split(CASE_SEPARATOR)))),
            cells={key: text for key, text in cells.items() if text},
            district=self._name("district"),
            valid_from=data["valid_from"],
            valid_to=data["valid_to"],
            row_id=row_id,
        )

    def _name(self, name: str) -> str:
        typed, old = self.cleaned_data[name], getattr(self.row, name)
        # A one-line field drops a name's line breaks, and that is no rename.
        if typed == old.replace("\n", ""):
            return str(old)
        return "" if PLACEHOLDER.fullmatch(typed) else str(typed)
