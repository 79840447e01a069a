"""What the page of merges shows."""

from collections import Counter
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chatbot.fusion.deciding import pair_fingerprint
from chatbot.fusion.models import Decision, Kind, Survey
from chatbot.fusion.proposing import AGAINST_LIVE, Proposal
from chatbot.fusion.scope import Scope
from chatbot.fusion.surveys import undecided
from chatbot.guides.admin.comparing import differences
from chatbot.guides.admin.pages import paged
from chatbot.guides.admin.searching import matches
from kg.guide import Row

DECIDED = "decided"
FILTERS = {Kind.ROW: _("Duplicate rows"), Kind.MATERIAL: _("Names of one material"), DECIDED: _("Decided")}


def listing(request: HttpRequest, scope: Scope, survey: Survey) -> dict[str, Any]:
    only, words = request.GET.get("only"), request.GET.get("q", "").split()
    proposals = undecided(scope, survey)
    counts = Counter(proposal.kind for proposal in proposals) + Counter({DECIDED: Decision.objects.count()})
    filters = [{"key": key, "title": title, "count": counts[key]} for key, title in FILTERS.items()]

    def wanted(names: list[str]) -> bool:
        return all(any(word in name for name in names) for word in words)

    if only == DECIDED:
        decisions = Decision.objects.select_related("draft").defer("draft__findings", "draft__notices")
        named = [(decision, _names(decision)) for decision in decisions.order_by("-id")]
        page = paged(request, [(decision, names) for decision, names in named if wanted(names)])
        return {"filters": filters, "page": page, "decided": True}

    def searched_for(proposal: Proposal) -> bool:
        pair = [proposal.one, proposal.other]
        if proposal.kind == Kind.ROW:
            return any(matches(request, scope.rows[row_id]) for row_id in pair)
        return wanted(pair)

    page = paged(request, [each for each in proposals if only in (None, each.kind) and searched_for(each)])
    return {
        "filters": filters,
        "page": page,
        "row_pairs": [_row_pair(scope, each) for each in page if each.kind == Kind.ROW],
        "material_pairs": [_material_pair(survey, each) for each in page if each.kind == Kind.MATERIAL],
    }


def _names(decision: Decision) -> list[str]:
    return [Row.from_json(row).title for row in decision.rows] or [decision.one, decision.other]


def _row_pair(scope: Scope, proposal: Proposal) -> dict[str, Any]:
    one, other = scope.rows[proposal.one], scope.rows[proposal.other]
    return {
        "proposal": proposal,
        "against_live": proposal.stage == AGAINST_LIVE,
        "conflicting": one.cells != other.cells,
        "seen": pair_fingerprint(one, other),
        "lines": differences(other, one),
        "sides": [
            {
                "keep": keep,
                "row": row,
                "guide": scope.guide_of(row.row_id),
                "may_keep": scope.may_drop(rival.row_id),
            }
            for keep, row, rival in (("other", other, one), ("one", one, other))
        ],
    }


def _material_pair(survey: Survey, proposal: Proposal) -> dict[str, Any]:
    return {
        "proposal": proposal,
        "against_live": proposal.stage == AGAINST_LIVE,
        "sides": [
            {"name": name, "rows": survey.materials[name][0], "example": survey.materials[name][1]}
            for name in (proposal.one, proposal.other)
        ],
    }
