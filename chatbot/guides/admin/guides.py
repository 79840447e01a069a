"""One published guide."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.pages import XLSX, download, page, paged, show, user_of
from chatbot.guides.admin.searching import search
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.lifecycle import own_draft
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import GuideVersion, Operation, Release
from chatbot.guides.stored import live_version_id, stored_version
from kg.export import to_csv, to_xlsx
from kg.guide import Row


def _published(version_id: UUID) -> GuideVersion:
    if not Release.objects.filter(guides=version_id).exists():
        raise Http404
    return stored_version(version_id)


@page(roles.VIEW)
def browse(request: HttpRequest, version_id: UUID) -> HttpResponse:
    guide = _published(version_id)
    rows = paged(request, search(request, guide.rows))
    return show(
        request, "guide", guide.name, guide=guide, page=rows, live=live_version_id(guide.name) == guide.pk
    )


@page(roles.VIEW)
def export(request: HttpRequest, version_id: UUID, suffix: str) -> HttpResponse:
    guide = _published(version_id)
    return exported(guide.rows, guide.name, suffix)


def exported(rows: Sequence[Row], name: str, suffix: str) -> HttpResponse:
    if suffix == "xlsx":
        return download(to_xlsx(rows), f"{name}.xlsx", XLSX)
    if suffix == "csv":
        # Excel takes a file without a byte-order mark for GBK.
        return download(to_csv(rows).encode("utf-8-sig"), f"{name}.csv", "text/csv; charset=utf-8")
    raise Http404


@page(roles.EDIT, "POST")
def edit(request: HttpRequest, version_id: UUID) -> HttpResponse:
    name = _published(version_id).name
    if live_version_id(name) is None:
        raise RefusedError(_("This guide is no longer live, so these edits have nothing to apply to."))
    draft, wanted = own_draft(name, user_of(request)), request.POST.get("row", "")
    if wanted in Content.of(draft).rows:
        return redirect("guides:row", draft.pk, wanted)
    return redirect({"new": "guides:add_row", "links": "guides:links"}.get(wanted, "guides:draft"), draft.pk)


@page(roles.PUBLISH, "POST")
def remove(request: HttpRequest, version_id: UUID) -> HttpResponse:
    arguments = {"version": str(_published(version_id).pk)}
    operation = Operation.objects.create(
        kind=Operation.Kind.REMOVE, author=user_of(request), arguments=arguments
    )
    return redirect("guides:operation", operation.pk)
