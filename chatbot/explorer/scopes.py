"""Which of the guide's graphs a request means: the live one, a draft's, or the one that answered a turn."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from chatbot.answering.engine import Engine
from chatbot.chat.models import Turn
from chatbot.guides import live, roles
from chatbot.guides.derived import graph_for
from chatbot.guides.drafts import trial
from chatbot.guides.models import Draft, GuideVersion
from chatbot.guides.snapshot import live_snapshot
from chatbot.guides.stored import stored_version
from kg.exploring.explorer import Explorer
from kg.guide import Row
from kg.ontology import load_ontology
from kg.schema import GRAPH
from kg.stores.protocol import GraphStore


class ScopeForm(forms.Form):
    draft = forms.UUIDField(required=False)
    turn = forms.IntegerField(required=False, min_value=1, max_value=2**62)


@dataclass(frozen=True)
class Opened:
    explorer: Explorer
    rows: dict[str, Row]


@dataclass(frozen=True)
class Scope:
    draft: Draft | None = None
    turn: Turn | None = None

    def engine(self) -> Engine:
        return trial.engine_for(self.draft) if self.draft else live.engine()

    def open(self, engine: Engine | None = None) -> Opened:
        """The first call for a draft or an old release may have to build its graph."""
        engine = engine or self.engine()
        if self.turn and self.turn.release != engine.release:
            guides = GuideVersion.objects.filter(releases=self.turn.release or 0).order_by("pk")
            return _open_guides(tuple(guides.values_list("pk", flat=True)))
        if engine.knowledge is None:
            raise Http404
        return _opened(engine.knowledge.graph, engine.directory.rows)


def scope_of(request: HttpRequest) -> Scope:
    """Drafts and citizens' words each take the permission of their own pages."""
    form = ScopeForm(request.GET)
    if not form.is_valid():
        raise Http404
    if turn_id := form.cleaned_data["turn"]:
        _require(request, roles.REVIEW)
        return Scope(turn=get_object_or_404(Turn, pk=turn_id))
    if draft_id := form.cleaned_data["draft"]:
        _require(request, roles.EDIT)
        unfinished = Draft.objects.filter(state__in=Draft.UNFINISHED)
        return Scope(draft=get_object_or_404(unfinished, pk=draft_id))
    return Scope()


def _require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


@lru_cache(maxsize=2)
def _open_guides(version_ids: tuple[UUID, ...]) -> Opened:
    if not version_ids:
        raise Http404
    snapshot = live_snapshot().with_guides([stored_version(version_id) for version_id in version_ids])
    return _opened(graph_for(snapshot), {row.row_id: row for row in snapshot.rows})


def _opened(store: GraphStore, rows: dict[str, Row]) -> Opened:
    return Opened(Explorer(load_ontology(GRAPH), store), rows)
