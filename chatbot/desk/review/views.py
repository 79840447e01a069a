"""The page is a frame. Each key press is one POST, answered with the next group as HTML."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from chatbot.desk.review import names, queue, suggesting
from chatbot.desk.review.card import card_of
from chatbot.desk.review.forms import DecisionForm
from chatbot.desk.review.models import Decision, Group
from chatbot.guides.admin.pages import page, show, user_of
from chatbot.guides.errors import RefusedError
from chatbot.guides.roles import REVIEW

MAX_SEARCH = 100


@page(REVIEW)
def frame(request: HttpRequest) -> HttpResponse:
    return show(request, "review/queue.html", _("Review queue"))


@page(REVIEW, "POST")
def decide(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    try:
        outcome = {"done": DecisionForm(request.POST).carry_out(user)}
    except ValidationError as error:
        return _keep_draft(" ".join(error.messages), doubtful=error.code == "doubtful")
    except RefusedError as error:
        if request.POST.get("action") == Decision.Action.REPLY:
            return _keep_draft(str(error))
        outcome = {"refusal": str(error)}
    group = queue.next_group(user)
    card = card_of(group) if group else None
    context = {
        "card": card,
        "kinds": [(names.KINDS[kind], count) for kind, count in card.kinds.items()] if card else [],
        "intents": names.INTENTS,
        "waiting": Group.objects.filter(closed=False).count(),
        "cleared": queue.recent_decisions(user).filter(group__closed=True).values("group").distinct().count(),
    }
    return render(request, "review/card.html", context | outcome)


@page(REVIEW, "POST")
def search(request: HttpRequest) -> HttpResponse:
    """A POST, since staff may paste a citizen's words, and addresses are logged."""
    found = suggesting.search(request.POST.get("q", "")[:MAX_SEARCH])
    return render(request, "review/rows.html", {"suggestions": found})


def _keep_draft(objection: str, *, doubtful: bool = False) -> HttpResponse:
    """No new group, which would take the place of what was written."""
    return JsonResponse({"objection": objection, "doubtful": doubtful}, status=422)
