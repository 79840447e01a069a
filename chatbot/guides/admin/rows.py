from collections.abc import Callable, Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from chatbot.chat.wording import section_title
from chatbot.guides.admin.comparing import differences
from chatbot.guides.admin.draft_pages import draft_page, show_tab
from chatbot.guides.admin.pages import go_back, paged, show, user_of
from chatbot.guides.admin.row_form import RowForm
from chatbot.guides.admin.searching import search
from chatbot.guides.drafts import editing
from chatbot.guides.drafts.content import Content, fingerprint
from chatbot.guides.drafts.doubts import empty_cells
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft


@draft_page()
def listing(request: HttpRequest, draft: Draft) -> HttpResponse:
    content, empty = Content.of(draft), request.GET.get("empty", "")
    rows = empty_cells(content.rows).get(empty, []) if empty else content.rows.values()
    return show_tab(
        request, content, "rows", page=paged(request, search(request, rows)), empty=section_title(empty)
    )


@draft_page("GET", "POST", keeps_input=True)
def edit(request: HttpRequest, draft: Draft, row_id: str = "") -> HttpResponse:
    exists = row_id in Content.of(draft).rows
    if row_id and not exists and request.method == "GET":
        raise Http404
    form, clash = submit(request, draft, row_id, editing.save_row)
    if form is None:
        messages.success(request, _("Saved in the draft. Citizens see it once the draft is published."))
        return go_back(request, "guides:draft", draft.pk)
    title = _("Edit a row") if exists else _("Add a row")
    return show(request, "draft/row", title, draft=draft, form=form, clash=clash, exists=exists)


def submit(
    request: HttpRequest, draft: Draft, row_id: str, save: Callable[..., None]
) -> tuple[RowForm | None, Sequence[object]]:
    """No form once the row is saved. Whatever stops a save, the form comes back with what was typed."""
    rows, posted = Content.of(draft).rows, request.POST.copy()
    form = RowForm(posted or None, rows.get(row_id), rows.values())
    deleting = "delete" in request.POST
    if not (deleting or form.is_valid()):
        return form, []
    row_id = row_id or editing.new_row_id()
    row = None if deleting else form.to_row(row_id)
    try:
        save(draft, row_id, row, seen=request.POST.get("seen", ""), author=user_of(request))
    except editing.RowChangedError as error:
        theirs = Content.of(draft).rows.get(row_id)
        posted["seen"] = fingerprint(theirs)
        form.add_error(None, str(error))
        return form, differences(theirs, row)
    except RefusedError as error:
        form.add_error(None, str(error))
        return form, []
    return None, []


@draft_page("POST")
def keep_live(request: HttpRequest, draft: Draft, row_id: str) -> HttpResponse:
    editing.keep_live_row(draft, row_id, user_of(request))
    return redirect("guides:draft", draft.pk)


@draft_page("POST")
def undo(request: HttpRequest, draft: Draft, row_id: str) -> HttpResponse:
    editing.undo_edit(draft, row_id, user_of(request))
    return go_back(request, "guides:draft", draft.pk)
