"""The page of model versions and training jobs."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.answering.engine import STARTER
from chatbot.guides import roles
from chatbot.guides.admin.pages import page, paged, show, user_of
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Live
from chatbot.training import jobs
from chatbot.training.admin import confusion, wording
from chatbot.training.admin.switching import switch_model
from chatbot.training.models import Job, LabelledQuestion, ModelVersion

CONFUSIONS_SHOWN = 10


def _versions() -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(part=jobs.UNDERSTANDING).order_by("-pk")


def _other_parts(training: set[str]) -> list[dict[str, Any]]:
    newest = {model.part: model for model in ModelVersion.objects.filter(problem="").order_by("pk")}
    return [
        {"part": part, "name": wording.PARTS[part], "model": newest.get(part), "training": part in training}
        for part in jobs.PARTS
        if part != jobs.UNDERSTANDING and (part != jobs.INCIDENTS or settings.INCIDENTS)
    ]


@page(roles.VIEW_MODELS)
def listing(request: HttpRequest) -> HttpResponse:
    survey = confusion.survey()
    trials, serving = survey.trials, survey.engine.model
    last_learnt = Live.objects.values_list("last_label", flat=True).first() or 0
    history = paged(request, Job.objects.exclude(state__in=jobs.UNFINISHED).order_by("-pk"))
    unfinished = list(Job.objects.filter(state__in=jobs.UNFINISHED).order_by("pk"))
    return show(
        request,
        "training/models.html",
        _("Model versions"),
        versions=[
            {"model": model, "name": wording.model_name(model), "live": str(model or STARTER) == serving}
            for model in [*_versions(), None]
        ],
        new_labels=LabelledQuestion.objects.filter(pk__gt=last_learnt).count(),
        unfinished=list(map(wording.described, unfinished)),
        training=any(job.part == jobs.UNDERSTANDING for job in unfinished),
        others=_other_parts({job.part for job in unfinished}),
        page=history,
        history=list(map(wording.described, history)),
        survey=survey,
        held_out=sum(trial.held_out for trial in trials),
        confusions=confusion.most_confused(survey.engine, trials)[:CONFUSIONS_SHOWN],
    )


@page(roles.CHANGE_MODELS, "POST")
def switch(request: HttpRequest, model_id: int | None = None) -> HttpResponse:
    model = None if model_id is None else _versions().filter(pk=model_id).first()
    try:
        if model_id is not None and model is None:
            raise RefusedError(_("That model is no longer kept."))
        switch_model(model, user_of(request))
    except RefusedError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("%s now answers citizens.") % wording.model_name(model))
    return redirect("training:models")


@page(roles.CHANGE_MODELS, "POST")
def train(request: HttpRequest) -> HttpResponse:
    if (part := request.POST.get("part", jobs.UNDERSTANDING)) in jobs.PARTS:
        jobs.request_training(part)
    return redirect("training:models")


@page(roles.CHANGE_MODELS, "POST")
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.finish(job_id, Job.State.CANCELLED, "")
    return redirect("training:models")


@page(roles.VIEW_MODELS)
def job_state(request: HttpRequest, job_id: int) -> HttpResponse:
    job = Job.objects.filter(pk=job_id, state__in=jobs.UNFINISHED).first()
    if job is None:
        return JsonResponse({"finished": True})
    stage = f"{wording.JOB_STATES[job.state][0]}" + (f" {job.progress:.0%}" if job.progress else "")
    return JsonResponse({"finished": False, "stage": stage, "share": job.progress})


@page(roles.VIEW_MODELS)
def survey_state(request: HttpRequest) -> HttpResponse:
    survey = confusion.survey(spells=2)
    done, total = len(survey.trials), len(survey.trials) + survey.waiting
    return JsonResponse(
        {"finished": not survey.waiting, "stage": f"{done} / {total}", "share": done / (total or 1)}
    )
