"""The page and the reads that any graph has: counting, searching and expanding."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from chatbot.chat.service import MAX_CHARACTERS, clean_input
from chatbot.explorer.findings import Entry, Finding
from chatbot.guides.admin.pages import page, show
from kg.exploring.explorer import Explorer, UnknownNodeError
from kg.ontology import Ontology, Titles


class ReadForm(forms.Form):
    text = forms.CharField(required=False, max_length=MAX_CHARACTERS)
    skip = forms.IntegerField(required=False, min_value=0, max_value=10**9)
    node = forms.CharField(required=False, max_length=200)


def asked_in(request: HttpRequest) -> tuple[str, int, str]:
    """The text, how many results to skip, and the node."""
    form = ReadForm(request.GET)
    if not form.is_valid():
        raise BadRequest(form.errors.as_json())
    return clean_input(form.cleaned_data["text"]), form.cleaned_data["skip"] or 0, form.cleaned_data["node"]


def titled(titles: Titles) -> str:
    return titles["zh" if get_language() == "zh-hans" else "en"]


def show_explorer(
    request: HttpRequest, template: str, title: str, ontology: Ontology, **context: Any
) -> HttpResponse:
    types = {label: titled(kind.titles) for label, kind in ontology.nodes.items()}
    config = {"types": types, "edges": {edge: titled(kind.titles) for edge, kind in ontology.edges.items()}}
    return show(request, template, title, types=types, config=config, longest=MAX_CHARACTERS, **context)


def reading_patterns(permission: str, open_graph: Callable[[HttpRequest], Explorer]) -> list[URLPattern]:
    """To be included beside a page that `show_explorer` renders."""

    def route(name: str, read: Callable[[HttpRequest, Explorer], dict[str, Any]]) -> URLPattern:
        def view(request: HttpRequest) -> HttpResponse:
            try:
                return JsonResponse(read(request, open_graph(request)))
            except UnknownNodeError as error:
                raise Http404 from error

        return path(f"{name}/", page(permission)(view))

    reads = {"counts": _counts, "search": _search, "expand": _expand, "branch": _branch}
    return [route(name, read) for name, read in reads.items()]


def _counts(request: HttpRequest, explorer: Explorer) -> dict[str, Any]:
    return {label: explorer.count(label) for label in explorer.ontology.nodes}


def _search(request: HttpRequest, explorer: Explorer) -> dict[str, Any]:
    text, skip, _node = asked_in(request)
    labels = set(explorer.ontology.nodes) - set(request.GET.getlist("hide"))
    nodes, total = explorer.search(text, labels, skip)
    summary = _("%d nodes found.") % total if total else _("Nothing found. Try fewer words, or more types.")
    return Finding(summary, list(map(Entry, nodes)), total).to_json(skip)


def _expand(request: HttpRequest, explorer: Explorer) -> dict[str, Any]:
    node = explorer.node_of(asked_in(request)[2])
    return {"node": asdict(explorer.show(node)), "branches": list(map(asdict, explorer.expand(node)))}


def _branch(request: HttpRequest, explorer: Explorer) -> dict[str, Any]:
    _text, skip, node_id = asked_in(request)
    edge, outward, label = (request.GET.get(name, "") for name in ("edge", "outward", "label"))
    return asdict(explorer.branch(explorer.node_of(node_id), edge, outward == "true", label, skip))
