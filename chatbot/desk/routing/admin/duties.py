"""Each department's duty text: typed, pasted, or read from a file."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from chatbot.chat.service import clean_input
from chatbot.desk.routing.admin.pages import routing_page
from chatbot.desk.routing.models import MAX_DUTY_CHARACTERS, Duty
from chatbot.desk.tickets.models import Department
from chatbot.guides import roles
from chatbot.guides.admin.pages import paged, show
from chatbot.uploads import upload_limits, worded
from kg.prose.formats import read_document
from kg.readers import MAX_BYTES, GuideError
from nlp.routing.duties import duty_sentences
from nlp.routing.samples import sample_duties

LIST = "admin:routing_duty_changelist"


class DutyForm(forms.Form):
    text = forms.CharField(
        label=_("Duty text"),
        help_text=_("One duty a line or a sentence, best in words that citizens use. Empty removes it."),
        required=False,
        max_length=MAX_DUTY_CHARACTERS,
        widget=forms.Textarea({"rows": 10}),
    )

    def clean_text(self) -> str:
        text = clean_input(self.cleaned_data["text"]).replace("\r\n", "\n")
        if text and not duty_sentences(text):
            raise forms.ValidationError(_("That is too short to describe a duty."))
        return text


class FileForm(forms.Form):
    file = forms.FileField(max_length=255)

    def clean(self) -> dict[str, Any]:
        if file := self.cleaned_data.get("file"):
            try:
                document = read_document(file.read(MAX_BYTES + 1), file.name)
            except GuideError as error:
                raise forms.ValidationError({"file": worded(error)}) from error
            if document is None or not document.text:
                raise forms.ValidationError(
                    {"file": _("No text was found. Use a docx, PDF, HTML or txt file.")}
                )
            self.cleaned_data["text"] = document.text
        return self.cleaned_data


@routing_page(roles.DUTIES)
def listing(request: HttpRequest) -> HttpResponse:
    shown = paged(request, Department.objects.select_related("duty"))
    return show(request, "routing/duties.html", str(_("Duty texts")), page=shown)


@routing_page(roles.DUTIES, "GET", "POST")
def edit(request: HttpRequest, department_id: int) -> HttpResponse:
    """A file or a sample only fills the box, so that the admin sees what will be saved."""
    department = get_object_or_404(Department, pk=department_id)
    duty = Duty.objects.filter(department=department).first()
    form, upload = DutyForm(initial={"text": duty.text if duty else ""}), FileForm()
    filled = sample_duties().get(request.GET.get("sample", ""))
    if "upload" in request.POST:
        upload = FileForm(request.POST, request.FILES)
        filled = upload.cleaned_data["text"] if upload.is_valid() else None
    elif request.method == "POST":
        form, filled = DutyForm(request.POST), None
        if form.is_valid():
            _save(department, form.cleaned_data["text"])
            messages.success(request, _("The duty text of %s is saved, and counts at once.") % department)
            return redirect(LIST)
    if filled:
        form = DutyForm({"text": filled})
    form.label_suffix = ""
    return show(
        request,
        "routing/duty.html",
        _("Duties of %s") % department,
        form=form,
        upload=upload,
        filled=bool(filled),
        is_sample=form["text"].value() in sample_duties().values(),
        samples=list(sample_duties()),
        limits=upload_limits(),
    )


def _save(department: Department, text: str) -> None:
    if text:
        fields = {"text": text, "sample": text in sample_duties().values()}
        Duty.objects.update_or_create(department=department, defaults=fields)
    else:
        Duty.objects.filter(department=department).delete()
