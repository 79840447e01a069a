"""Proposals are worked out once for a scope, and sifted by the decisions at every view."""

from collections.abc import Iterator

from chatbot.fusion.merges import material_merges, row_merges, standing
from chatbot.fusion.models import Kind, Survey
from chatbot.fusion.proposing import Proposal, propose
from chatbot.fusion.scope import Scope
from chatbot.locks import lock
from kg.materials import materials_in
from nlp.catalogue.written import catalogue_digest

# Raise it when a change to the matcher or to its files should be seen in guides that are already surveyed.
FORMAT = 1
KEPT = 20
# So few take well under a second, and need no progress bar.
FEW_ROWS = 300


def _key(scope: Scope) -> str:
    return f"{FORMAT}-{catalogue_digest()}-{scope.key}"


def stored_survey(scope: Scope) -> Survey | None:
    return Survey.objects.filter(key=_key(scope)).first()


def survey_if_quick(scope: Scope) -> Survey | None:
    return stored_survey(scope) or (_make(scope) if len(scope.rows) <= FEW_ROWS else None)


def survey_unless_busy(scope: Scope) -> Survey | None:
    """One at a time, so that admins who reload do not take the cores from citizens."""
    with lock("survey", wait=False) as taken:
        return (stored_survey(scope) or _make(scope)) if taken else None


def _make(scope: Scope) -> Survey:
    uploads = scope.uploads()
    proposals = [proposal for upload in uploads for proposal in propose(*upload)]
    users: dict[str, dict[str, str]] = {}
    # The last upload meets all the rest.
    for rows in uploads[-1] if uploads else ():
        for row in rows:
            for name in materials_in(row.cells.get("materials", "")):
                users.setdefault(name, {})[row.row_id] = row.title
    materials = {name: [len(titles), next(iter(titles.values()))] for name, titles in users.items()}
    found = {"proposals": proposals, "materials": materials}
    survey = Survey.objects.get_or_create(key=_key(scope), defaults=found)[0]
    old = Survey.objects.order_by("-created_at").values_list("key", flat=True)[KEPT:]
    Survey.objects.filter(key__in=list(old)).delete()
    return survey


def undecided(scope: Scope, survey: Survey) -> list[Proposal]:
    """Rows first, since they bear on answers. Where one of a pair was merged, what it became stands in."""
    proposals = [Proposal(*stored) for stored in survey.proposals]
    kept_rows = {gone: kept for gone, kept in row_merges().items() if gone not in scope.rows}
    rows = [
        proposal
        for proposal in _sifted(proposals, Kind.ROW, kept_rows)
        if proposal.one in scope.rows and proposal.other in scope.rows
    ]
    return [*rows, *_sifted(proposals, Kind.MATERIAL, material_merges())]


def _sifted(proposals: list[Proposal], kind: Kind, became: dict[str, str]) -> Iterator[Proposal]:
    def now(*pair: str) -> list[str]:
        return [became.get(each, each) for each in pair]

    settled = {
        frozenset(now(*pair)) for pair in standing(kind).filter(same=False).values_list("one", "other")
    }
    for proposal in proposals:
        one, other = now(proposal.one, proposal.other)
        if proposal.kind == kind and one != other and frozenset([one, other]) not in settled:
            settled.add(frozenset([one, other]))
            yield proposal._replace(one=one, other=other) if kind == Kind.ROW else proposal
