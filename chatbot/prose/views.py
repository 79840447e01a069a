from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.guides.admin.draft_pages import draft_page
from chatbot.guides.admin.pages import show
from chatbot.guides.admin.rows import submit
from chatbot.guides.drafts.content import Content
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from chatbot.prose.marking import UNUSED, runs
from chatbot.prose.review import Review, finish, settle_row
from chatbot.uploads import worded
from kg.guide import Row
from kg.readers import Notice


def _review(draft: Draft) -> Review:
    if review := Review.of(Content.of(draft)):
        return review
    raise RefusedError(_("This draft has no source text to check."))


def _show(
    request: HttpRequest, template: str, review: Review, marks: dict[str, Any], **context: Any
) -> HttpResponse:
    return show(
        request,
        f"prose/{template}.html",
        _("Check against the source"),
        draft=review.content.draft,
        review=review,
        reviewed=len(review.content.rows) - len(review.waiting),
        runs=runs(review.source.text, marks | {UNUSED: review.unused}),
        step=2,
        **context,
    )


@draft_page("GET", "POST", needs_rows=False)
def overview(request: HttpRequest, draft: Draft) -> HttpResponse:
    review = _review(draft)
    if request.method == "POST":
        finish(draft)
        return redirect("guides:draft", draft.pk)
    notices = [worded(Notice(**stored)) for stored in draft.notices]
    return _show(request, "overview", review, {}, notices=notices)


@draft_page("GET", "POST", needs_rows=False, keeps_input=True)
def check_row(request: HttpRequest, draft: Draft, row_id: str = "") -> HttpResponse:
    review = _review(draft)
    if row_id and row_id not in review.content.rows and request.method == "GET":
        raise Http404
    form, clash = submit(request, draft, row_id, settle_row)
    if form is None:
        following = _review(draft).after(row_id)
        return (
            redirect("guides:source_row", draft.pk, following)
            if following
            else redirect("guides:source", draft.pk)
        )
    row = review.content.rows.get(row_id, Row("", ""))
    placed, doubts = review.cells(row), review.doubts(row_id)
    cells = [
        {"field": field, "placed": placed.get(key), "doubt": doubts.get(key)}
        for key, field in zip(form.keys, form.sections(), strict=True)
    ]
    marks = {
        field.name: placed[key].stretches
        for key, field in zip(form.keys, form.sections(), strict=True)
        if key in placed
    }
    return _show(
        request,
        "row",
        review,
        marks | {"item": review.names(row)},
        form=form,
        clash=clash,
        cells=cells,
        row=row,
    )
