"""Runs: how far they are, and what they wrote."""

from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from chatbot.answering.directory import Directory
from chatbot.guides import live, roles
from chatbot.guides.admin.pages import page, paged, show
from chatbot.guides.admin.wording import tallies
from chatbot.training.admin.wording import INTENT_TITLES
from chatbot.training.augmentation.admin.ordering import BudgetForm
from chatbot.training.augmentation.faults import MESSAGES
from chatbot.training.augmentation.models import Candidate, Run
from chatbot.training.augmentation.runs import cancel_run, resume_run

State = Candidate.State
RUN_PAGE = "training:augmentation:run"


def _counted(rows: QuerySet[Any], field: str) -> dict[Any, int]:
    return dict(rows.values_list(field).annotate(Count("pk")).order_by())


def _progress(run: Run) -> dict[str, int]:
    return run.steps.aggregate(total=Count("pk"), taken=Count("pk", filter=Q(done=True)))


@page(roles.REVIEW_GENERATED)
def listing(request: HttpRequest) -> HttpResponse:
    runs = paged(request, Run.objects.select_related("author").order_by("-pk"))
    written = Candidate.objects.filter(step__run__in=[run.pk for run in runs])
    pending, accepted = (
        _counted(written.filter(state=s), "step__run") for s in (State.PENDING, State.ACCEPTED)
    )
    lines = [(run, pending.get(run.pk, 0), accepted.get(run.pk, 0)) for run in runs]
    return show(request, "training/runs.html", _("More questions"), page=runs, lines=lines)


@page(roles.REVIEW_GENERATED)
def detail(request: HttpRequest, run_id: int) -> HttpResponse:
    run, directory = get_object_or_404(Run, pk=run_id), live.engine().directory
    written = Candidate.objects.filter(step__run=run)
    newest = written.aggregate(newest=Max("pk", default=0))["newest"]
    counts = _counted(written.filter(pk__lte=newest), "state")
    only = request.GET["only"] if request.GET.get("only") in State.values else State.PENDING
    shown = paged(request, written.filter(state=only, pk__lte=newest).select_related("step").order_by("pk"))
    return show(
        request,
        "training/run.html",
        _("Generated questions #%s") % run.pk,
        run=run,
        steps=_progress(run),
        fault=MESSAGES.get(run.fault),
        skipped=tallies(_counted(run.steps.filter(done=False), "fault"), MESSAGES),
        budget=BudgetForm(initial={"token_budget": run.token_budget}),
        filters=[(name, title, counts.get(name, 0)) for name, title in State.choices],
        only=only,
        newest=newest,
        page=shown,
        lines=[_line(candidate, directory) for candidate in shown],
    )


def _line(candidate: Candidate, directory: Directory) -> dict[str, Any]:
    step = candidate.step
    return {
        "candidate": candidate,
        "step": step,
        "rows": [directory.rows[row_id] for row_id in step.row_ids if row_id in directory.rows],
        "intents": [INTENT_TITLES.get(intent, intent) for intent in step.intents],
    }


@page(roles.REVIEW_GENERATED)
def state(request: HttpRequest, run_id: int) -> HttpResponse:
    run = Run.objects.filter(pk=run_id, state__in=Run.UNFINISHED).first()
    if run is None:
        return JsonResponse({"finished": True})
    steps = _progress(run)
    parts = [run.get_state_display(), f"{steps['taken']} / {steps['total']}"]
    if run.model:
        parts.append(
            _("%(used)s of %(budget)s tokens") % {"used": run.tokens_used, "budget": run.token_budget}
        )
    if run.fault:
        parts.append(_("%s Trying again…") % MESSAGES[run.fault])
    return JsonResponse(
        {"finished": False, "stage": " · ".join(parts), "share": steps["taken"] / steps["total"]}
    )


@page(roles.GENERATE, "POST")
def cancel(request: HttpRequest, run_id: int) -> HttpResponse:
    cancel_run(get_object_or_404(Run, pk=run_id))
    return redirect(RUN_PAGE, run_id)


@page(roles.GENERATE, "POST")
def resume(request: HttpRequest, run_id: int) -> HttpResponse:
    form = BudgetForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    resume_run(get_object_or_404(Run, pk=run_id), form.cleaned_data["token_budget"])
    return redirect(RUN_PAGE, run_id)
