from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.guides.admin.draft_pages import draft_page
from chatbot.guides.admin.pages import show, user_of
from chatbot.guides.admin.wording import COLUMN_ROLES
from chatbot.guides.drafts.uploading import confirm_columns
from chatbot.guides.models import Draft
from chatbot.prose.models import is_prose
from kg.readers.columns import takes_unit

NO_UNIT = "-"
UNITS = ("个工作日", "个自然日", "天", "小时", "个月", "年", "元", "万元", "份", "次")


class ColumnsForm(forms.Form):
    def __init__(self, data: Any, draft: Draft) -> None:
        super().__init__(data)
        self.columns = draft.columns
        for place, column in enumerate(self.columns):
            header, suggested = column["header"], column["suggested_unit"]
            self.fields[f"role{place}"] = forms.ChoiceField(
                choices=list(COLUMN_ROLES.items()),
                initial=column["role"],
                widget=forms.Select({"aria-label": header}),
            )
            if column["bare_numbers"]:
                # Never preselected from the guess: days taken for working days would be a wrong answer.
                self.fields[f"unit{place}"] = forms.ChoiceField(
                    choices=[
                        ("", _("Choose a unit")),
                        *((unit, unit) for unit in dict.fromkeys([suggested, *UNITS]) if unit),
                        (NO_UNIT, _("Add no unit")),
                    ],
                    required=False,
                    initial=(draft.units[header] or NO_UNIT) if header in draft.units else "",
                    widget=forms.Select({"aria-label": _("Unit of “%s”") % header}),
                )
        self.corrected, self.units = set(draft.mapping), draft.units

    def lines(self) -> list[dict[str, Any]]:
        return [
            column
            | {
                "role": self[f"role{place}"],
                "unit": self[f"unit{place}"] if column["bare_numbers"] else None,
                "corrected": column["header"] in self.corrected,
            }
            for place, column in enumerate(self.columns)
        ]

    def clean(self) -> dict[str, Any]:
        roles: dict[str, str] = {}
        units: dict[str, str] = {}
        for place, column in enumerate(self.columns):
            role = roles[column["header"]] = self.cleaned_data.get(f"role{place}", column["role"])
            if not takes_unit(column["header"], role):
                # A unit chosen earlier must not follow a column that turns out to hold phone numbers.
                units |= dict.fromkeys(self.units.keys() & {column["header"]}, "")
            elif unit := self.cleaned_data.get(f"unit{place}"):
                units[column["header"]] = "" if unit == NO_UNIT else unit
            elif column["bare_numbers"]:
                self.add_error(f"unit{place}", _("Confirm the unit of these numbers."))
        if "item" not in roles.values():
            self.add_error(None, _("One column must be the item's name."))
        return {"roles": roles, "units": units}


@draft_page("GET", "POST", needs_rows=False)
def confirm(request: HttpRequest, draft: Draft) -> HttpResponse:
    if not draft.filename:
        return redirect("guides:draft", draft.pk)
    if is_prose(draft):
        return redirect("guides:source", draft.pk)
    form = ColumnsForm(request.POST or None, draft)
    if form.is_valid():
        confirm_columns(draft, form.cleaned_data["roles"], form.cleaned_data["units"], user_of(request))
        return redirect("guides:draft", draft.pk)
    return show(request, "columns", _("Check the columns"), draft=draft, form=form, step=2)
