"""Shows an operation while it runs, and then what came of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.pages import page, show
from chatbot.guides.admin.wording import STAGES
from chatbot.guides.background import runner
from chatbot.guides.models import Operation


@page(roles.VIEW)
def operation(request: HttpRequest, operation_id: int) -> HttpResponse:
    found = get_object_or_404(Operation, pk=operation_id)
    if found.state in Operation.UNFINISHED:
        return show(request, "operation", found.get_kind_display(), operation=found)
    outcomes: dict[str, str] = {
        Operation.Kind.PUBLISH: _("Published. Citizens now get their answers from it."),
        Operation.Kind.ROLL_BACK: _("Rolled back. The release that was live stays in the history."),
        Operation.Kind.REMOVE: _("The guide is removed. Rolling back brings it back."),
    }
    if found.state == Operation.State.DONE and found.kind in outcomes:
        messages.success(request, outcomes[found.kind])
    elif found.draft_id:
        return redirect("guides:draft", found.draft_id)
    else:
        messages.error(request, found.message)
    return redirect("admin:index")


@page(roles.VIEW)
def state(request: HttpRequest, operation_id: int) -> HttpResponse:
    """A check that was replaced by a newer one counts as finished."""
    found = Operation.objects.filter(pk=operation_id, state__in=Operation.UNFINISHED).first()
    if found is None:
        return JsonResponse({"finished": True})
    runner.wake()
    stage, share = progress_of(found)
    return JsonResponse({"finished": False, "stage": stage, "share": share})


def progress_of(operation: Operation) -> tuple[str, float]:
    """What it is doing, in words, and roughly how much of all its work is done."""
    if operation.stage == "prose":
        return _("Reading the text"), round(operation.stage_share, 2)
    stage = operation.stage if operation.stage in STAGES else "starter"
    share = (list(STAGES).index(stage) + 1 + operation.stage_share) / (len(STAGES) + 1)
    return str(STAGES[stage]), round(share, 2)
