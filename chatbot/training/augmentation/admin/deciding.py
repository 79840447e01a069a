"""Accepting, rejecting and reopening what a run wrote."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.pages import go_back, page, user_of
from chatbot.training.augmentation import reviewing
from chatbot.training.augmentation.admin.results import RUN_PAGE
from chatbot.training.augmentation.models import Candidate

State = Candidate.State


class DecisionForm(forms.Form):
    action = forms.RegexField(r"^(accept|reject|reopen)(_all)?$")
    # "All" means all that the page counted, and not what was written while it was open.
    newest = forms.IntegerField()
    only = forms.ChoiceField(choices=State.choices)
    ids = forms.ModelMultipleChoiceField(Candidate.objects.all(), required=False)


@page(roles.REVIEW_GENERATED, "POST")
def decide(request: HttpRequest, run_id: int) -> HttpResponse:
    form = DecisionForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    data = form.cleaned_data
    action, _separator, whole = data["action"].partition("_")
    chosen = Candidate.objects.filter(step__run=run_id, state=data["only"], pk__lte=data["newest"])
    if not whole:
        chosen = chosen.filter(pk__in=data["ids"])
    if not chosen.exists():
        messages.warning(request, _("No question was ticked, or somebody has just dealt with them."))
    elif action == "accept":
        counts = reviewing.accept(chosen, user_of(request))
        messages.success(request, _("Accepted: %s. They count from now on.") % counts.pop(State.ACCEPTED, 0))
        if counts:
            dropped = _("Dropped, because they are labelled already or their source has changed: %s.")
            messages.warning(request, dropped % counts.total())
    elif action == "reject":
        messages.success(request, _("Rejected: %s.") % reviewing.reject(chosen))
    else:
        messages.success(request, _("Back among those to review: %s.") % reviewing.reopen(chosen))
    return go_back(request, RUN_PAGE, run_id)
