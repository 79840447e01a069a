from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from chatbot.incidents.models import Report
from chatbot.incidents.reading import ReportFileError, read_reports, report_of_text
from nlp.json_lines import MAX_BYTES

MAX_FILES = 50


class UploadForm(forms.Form):
    text = forms.CharField(
        label=_("Or paste one report"),
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("The title on the first line; the date and the source, if known, on the second."),
    )

    def __init__(self, data: Any = None, uploads: list[UploadedFile] | None = None) -> None:
        super().__init__(data, label_suffix="")
        self._uploads = uploads or []
        self.reports: list[Report] = []

    def clean(self) -> None:
        if len(self._uploads) > MAX_FILES or sum(file.size or 0 for file in self._uploads) > MAX_BYTES:
            message = _("At most %(files)d files and %(megabytes)d MB at a time.")
            raise forms.ValidationError(message % {"files": MAX_FILES, "megabytes": MAX_BYTES >> 20})
        try:
            for file in self._uploads:
                self.reports += read_reports(file.read(), file.name or "")
            if text := self.cleaned_data.get("text"):
                self.reports.append(report_of_text(text))
        except ReportFileError as error:
            raise forms.ValidationError(str(error)) from error
        if not (self.reports or self.errors):
            raise forms.ValidationError(_("Choose a file, or paste a report."))
