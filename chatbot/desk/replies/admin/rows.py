"""The rows that a reply may rest on, a few at a time."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from chatbot.guides import live, roles
from chatbot.guides.admin.pages import page
from chatbot.guides.admin.searching import narrowed
from kg.guide import Row


def row_choices(request: HttpRequest, rows: Mapping[str, Row], chosen: str = "") -> dict[str, Any]:
    found, more = narrowed(request, (row for row in rows.values() if row.row_id != chosen), _label)
    return {
        "rows": [(row.row_id, _label(row)) for row in found],
        "more": more,
        "chosen": chosen,
        "chosen_label": _label(rows[chosen]) if chosen in rows else _("A row that has left the guide"),
    }


@page(roles.REPLIES)
def find_rows(request: HttpRequest) -> HttpResponse:
    return render(request, "replies/rows.html", row_choices(request, live.engine().directory.rows))


def _label(row: Row) -> str:
    return " · ".join(str(part) for part in (row.title, row.district, row.category, row.valid_from) if part)
