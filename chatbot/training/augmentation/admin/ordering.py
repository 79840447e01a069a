"""The form that starts a run."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from chatbot.answering.directory import Directory
from chatbot.guides import roles
from chatbot.guides.admin.pages import page, show, user_of
from chatbot.guides.admin.searching import narrowed
from chatbot.guides.errors import RefusedError
from chatbot.training.admin.confusion import survey
from chatbot.training.admin.wording import INTENT_TITLES
from chatbot.training.augmentation.endpoint import Endpoint, configured_endpoint, is_half_configured
from chatbot.training.augmentation.models import Step
from chatbot.training.augmentation.needs import SUGGESTED_ROWS, RowNeed, intent_needs, row_needs
from chatbot.training.augmentation.planning import plan_steps
from chatbot.training.augmentation.runs import start_run

BUILT_IN, MODEL = "built_in", "model"


class BudgetForm(forms.Form):
    token_budget = forms.IntegerField(
        label=_("Token budget"),
        initial=100_000,
        min_value=1,
        max_value=100_000_000,
        required=False,
        help_text=_("The run stops before it could spend more. A request takes some hundreds of tokens."),
    )


class OrderForm(BudgetForm):
    methods = forms.MultipleChoiceField(
        choices=Step.Method.choices,
        initial=Step.Method.values,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one method.")},
    )
    per_step = forms.IntegerField(
        label=_("Questions at a time"),
        initial=3,
        min_value=1,
        max_value=10,
        help_text=_("For each question rewritten, and for each row and intent."),
    )
    intents = forms.MultipleChoiceField(choices=INTENT_TITLES, required=False)

    def __init__(self, data: Any, directory: Directory, endpoint: Endpoint | None) -> None:
        super().__init__(data)
        self.fields["rows"] = forms.MultipleChoiceField(
            choices=[
                (row_id, row_id)
                for row_id in (data.getlist("rows") if data else ())
                if row_id in directory.rows
            ],
            required=False,
            error_messages={
                "invalid_choice": _("A row that you picked has left the guide. Please check the list.")
            },
        )
        self.fields["writer"] = forms.ChoiceField(
            choices=[(name, name) for name in ([MODEL, BUILT_IN] if endpoint else [BUILT_IN])],
            initial=MODEL if endpoint else BUILT_IN,
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("rows") == [] and data.get("intents") == []:
            self.add_error(None, _("Pick at least one row or intent."))
        if data.get("writer") == MODEL and "token_budget" in data and not data["token_budget"]:
            self.add_error("token_budget", _("Set a budget for the language model."))
        return data


@page(roles.GENERATE, "GET", "POST")
def order(request: HttpRequest) -> HttpResponse:
    found, endpoint = survey(), configured_endpoint()
    engine, posted = found.engine, request.POST if request.method == "POST" else None
    form = OrderForm(posted, engine.directory, endpoint)
    if form.is_valid():
        data = form.cleaned_data
        try:
            steps = plan_steps(engine, data["rows"], data["intents"], data["methods"])
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            paid = {"model": endpoint.model, "token_budget": data["token_budget"]} if endpoint else {}
            writer = paid if data["writer"] == MODEL else {}
            run = start_run(steps, author=user_of(request), per_step=data["per_step"], **writer)
            return redirect("training:augmentation:run", run.pk)
    rows, intents = row_needs(engine, found.trials), intent_needs(found.trials)
    suggested = [need.row.row_id for need in rows if need.suggested][:SUGGESTED_ROWS]
    picked = set(posted.getlist("rows") if posted is not None else request.GET.getlist("row") or suggested)
    others, more = narrowed(request, (need for need in rows if need.row.row_id not in picked), _words)
    return show(
        request,
        "training/order.html",
        str(_("Generate questions")),
        form=form,
        endpoint=endpoint,
        half_configured=is_half_configured(),
        survey=found,
        rows=[*(need for need in rows if need.row.row_id in picked), *others],
        more=more,
        picked=picked,
        intents=[(intent, INTENT_TITLES[intent], need) for intent, need in intents.items()],
        picked_intents=posted.getlist("intents") if posted else [],
    )


@page(roles.GENERATE)
def find_rows(request: HttpRequest) -> HttpResponse:
    found = survey(spells=0)
    rows, more = narrowed(request, row_needs(found.engine, found.trials), _words)
    return render(request, "training/parts/rows.html", {"rows": rows, "more": more})


def _words(need: RowNeed) -> str:
    return f"{need.row.category} {need.row.title}"
