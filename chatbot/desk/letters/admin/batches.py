"""Uploading a file of letters, and what can be done with all that it added."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from chatbot.desk.letters import publishing, wording
from chatbot.desk.letters.admin.letters import showing
from chatbot.desk.letters.importing import import_letters
from chatbot.desk.letters.models import Batch
from chatbot.desk.letters.reading import read_letter_file
from chatbot.guides import roles
from chatbot.guides.admin.pages import download, page, paged, show, user_of
from chatbot.uploads import upload_limits
from kg.readers import MAX_BYTES
from nlp.letters import LetterFileError

LIST = "admin:letters_batch_changelist"
TEMPLATE = "标题,来信内容,答复内容,答复时间,答复部门,栏目\r\n"


class UploadForm(forms.Form):
    file = forms.FileField(max_length=255)
    undated = forms.DateField(
        label=_("Date for rows that have none"),
        help_text=_("Optional. Citizens see each reply's date."),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            file = data["file"]
            try:
                data["reading"] = read_letter_file(file.read(MAX_BYTES + 1), file.name, data["undated"])
            except LetterFileError as error:
                self.add_error("file", _("Nothing was imported. %s") % error)
        return data


@page(roles.LETTER_FILES, "GET", "POST")
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(
        request.POST if request.method == "POST" else None, request.FILES or None, label_suffix=""
    )
    if form.is_valid():
        reading = form.cleaned_data["reading"]
        imported = import_letters(reading.letters, form.cleaned_data["file"].name, user_of(request))
        messages.success(request, wording.import_summary(len(reading.letters), imported.added))
        for remark in reading.remarks:
            messages.info(request, remark)
        return redirect(LIST)
    batches = Batch.objects.annotate(
        size=Count("letters"), shown=Count("letters", filter=showing("letters__"))
    )
    return show(
        request,
        "letters/batches.html",
        str(_("Import letters")),
        form=form,
        limits=upload_limits(),
        page=paged(request, batches.prefetch_related("author").order_by("-pk")),
    )


@page(roles.LETTER_FILES)
def template(request: HttpRequest) -> HttpResponse:
    # Excel needs the byte order mark to read it as UTF-8.
    return download(TEMPLATE.encode("utf-8-sig"), f"{_('Past letters')}.csv", "text/csv")


@page(roles.LETTER_FILES, "POST")
def publish(request: HttpRequest, batch_id: int) -> HttpResponse:
    if not request.user.has_perm(roles.PUBLISH):
        raise PermissionDenied
    batch = get_object_or_404(Batch, pk=batch_id)
    outcome = publishing.publish_letters(batch.letter_ids(), user_of(request), batch.filename)
    messages.success(request, wording.publishing_summary(outcome))
    return redirect(LIST)


@page(roles.LETTER_FILES, "POST")
def withdraw(request: HttpRequest, batch_id: int) -> HttpResponse:
    publishing.withdraw_batch(get_object_or_404(Batch, pk=batch_id), user_of(request))
    messages.success(request, _("Withdrawn. Citizens no longer see it."))
    return redirect(LIST)


@page(roles.LETTER_FILES, "POST")
def delete(request: HttpRequest, batch_id: int) -> HttpResponse:
    publishing.delete_batch(get_object_or_404(Batch, pk=batch_id), user_of(request))
    messages.success(request, _("Deleted, with whatever was published from it."))
    return redirect(LIST)
