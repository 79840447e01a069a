from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.pages import XLSX, download, page, show, user_of
from chatbot.guides.drafts.uploading import start_upload
from chatbot.guides.stored import live_guides
from chatbot.uploads import too_large, upload_limits
from kg.export import template_xlsx
from kg.readers import MAX_BYTES, MAX_ROWS

# No guide's name holds a slash on its own.
ADD = "/"


class UploadForm(forms.Form):
    file = forms.FileField(max_length=255)
    name = forms.CharField(max_length=200, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.replaceable = [guide.name for guide in live_guides() if not guide.sample]
        self.fields["target"] = forms.ChoiceField(
            choices=[
                *((name, _("Replace “%s”") % name) for name in self.replaceable),
                (ADD, _("Add it as another guide")),
            ],
            widget=forms.RadioSelect if self.replaceable else forms.HiddenInput,
            initial=None if self.replaceable else ADD,
        )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(too_large())
        return file

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("target") != ADD:
            return data | {"guide": data.get("target")}
        if "file" not in data:
            return data
        name = " ".join((data.get("name") or PurePath(data["file"].name).stem).split())[:200]
        if name in ("", ADD) or name in self.replaceable:
            self.add_error(
                "name", _("That name is taken. Choose to replace that guide, or give another name.")
            )
        return data | {"guide": name}


@page(roles.EDIT, "GET", "POST")
def upload(request: HttpRequest) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*posted, initial={"target": request.GET["replace"]} if "replace" in request.GET else {})
    if form.is_valid():
        file = form.cleaned_data["file"]
        draft = start_upload(file.read(), file.name, form.cleaned_data["guide"], user_of(request))
        return redirect("guides:draft", draft.pk)
    limits = upload_limits() | {"rows": f"{MAX_ROWS:,}"}
    return show(request, "upload", _("Upload a guide"), form=form, limits=limits, step=1)


@page(roles.VIEW)
def template(request: HttpRequest) -> HttpResponse:
    return download(template_xlsx(), _("Guide template") + ".xlsx", XLSX)
