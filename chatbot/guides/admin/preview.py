from collections import Counter
from copy import deepcopy

from django.http import HttpRequest, HttpResponse

from chatbot.chat.wording import section_title
from chatbot.guides.admin import wording
from chatbot.guides.admin.comparing import described
from chatbot.guides.admin.draft_pages import draft_page, show_tab
from chatbot.guides.admin.pages import paged
from chatbot.guides.admin.searching import matches
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.doubts import Doubt, doubts, empty_cells
from chatbot.guides.drafts.words import mark_changes
from chatbot.guides.models import Draft


@draft_page()
def changes(request: HttpRequest, draft: Draft) -> HttpResponse:
    content, only = Content.of(draft), request.GET.get("only")
    flagged = {change.row.row_id for change in content.overwrites}
    found = content.overwrites if only == "overwrites" else content.changes
    found = [c for c in found if only in (None, "overwrites", c.kind) and matches(request, c.row)]
    page = paged(request, sorted(found, key=lambda change: change.row.row_id not in flagged))
    return show_tab(
        request,
        content,
        "draft",
        page=page,
        changes=[described(content, change, overwrites=change.row.row_id in flagged) for change in page],
        filters=wording.tallies(content.counts | {"overwrites": len(flagged)}, wording.CHANGES),
    )


@draft_page()
def warnings(request: HttpRequest, draft: Draft) -> HttpResponse:
    def group(doubt: Doubt) -> str:
        return doubt.code if doubt.code in wording.DOUBTS else "reading"

    content, only, order = Content.of(draft), request.GET.get("only"), list(wording.DOUBTS)
    found = sorted(doubts(content), key=lambda doubt: order.index(group(doubt)))
    page = paged(request, [doubt for doubt in found if only in (None, group(doubt))])
    empty = {key: len(rows) for key, rows in empty_cells(content.rows).items()}
    return show_tab(
        request,
        content,
        "warnings",
        page=page,
        doubts=[(wording.DOUBTS[group(doubt)], doubt) for doubt in page],
        filters=wording.tallies(Counter(map(group, found)), wording.DOUBTS),
        empty=wording.tallies(empty, {key: section_title(key) for key in empty}),
    )


@draft_page()
def replay(request: HttpRequest, draft: Draft) -> HttpResponse:
    page = paged(request, draft.findings.get("differences", []))
    page.object_list = deepcopy(page.object_list)
    for found in page:
        sides = found["before"], found["after"]
        same_row = sides[0]["row_id"] == sides[1]["row_id"]
        for side, marked in zip(sides, mark_changes(*(side["text"] for side in sides)), strict=True):
            side["label"] = wording.STATUSES[side["status"]]
            side["marked"] = marked if same_row else [(side["text"], False)]
    return show_tab(request, Content.of(draft), "replay", page=page)
