from collections import Counter
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from chatbot.guides.admin import wording
from chatbot.guides.admin.draft_pages import draft_page, show_tab
from chatbot.guides.admin.pages import go_back, paged, show, user_of
from chatbot.guides.admin.searching import matches
from chatbot.guides.drafts.content import Content
from chatbot.guides.drafts.editing import set_link
from chatbot.guides.drafts.links import all_links, links_of
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from nlp.catalogue.entries import Link
from nlp.catalogue.linking import hint_for
from nlp.catalogue.services import SERVICES


class LinkForm(forms.Form):
    services = forms.MultipleChoiceField(choices=[(key, key) for key in SERVICES], required=False)
    hint = forms.CharField(max_length=200, required=False)


@draft_page()
def listing(request: HttpRequest, draft: Draft) -> HttpResponse:
    content, only = Content.of(draft), request.GET.get("only")
    found = all_links(content)
    page = paged(
        request, [each for each in found if only in (None, each.state) and matches(request, each.row)]
    )
    return show_tab(
        request,
        content,
        "links",
        page=page,
        lines=[(wording.LINK_STATES[each.state], each) for each in page],
        filters=wording.tallies(Counter(each.state for each in found), wording.LINK_STATES),
    )


@draft_page("POST")
def confirm(request: HttpRequest, draft: Draft, row_id: str) -> HttpResponse:
    """The form names the services that it showed, in case the guess has changed since."""
    form = LinkForm(request.POST)
    if not form.is_valid():
        raise RefusedError(_("The draft changed after you opened the preview. Check it again."))
    set_link(draft, row_id, form.cleaned_data["services"], None, user_of(request))
    return go_back(request, "guides:links", draft.pk)


@draft_page("GET", "POST")
def correct(request: HttpRequest, draft: Draft, row_id: str) -> HttpResponse:
    content = Content.of(draft)
    if row_id not in content.rows:
        raise Http404
    current = links_of(content, content.rows[row_id])
    form = LinkForm(request.POST or None, initial={"hint": current.hint, "services": list(current.services)})
    if form.is_valid():
        services, hint = form.cleaned_data["services"], form.cleaned_data["hint"]
        if "hint" not in form.changed_data and current.own_hint is None:
            # The old service's hint would mislead under the new one.
            hint = hint_for([Link(key) for key in services])
        set_link(draft, row_id, services, hint, user_of(request))
        return go_back(request, "guides:links", draft.pk)
    chosen: Any = form["services"].value()
    catalogue = sorted(SERVICES.items(), key=lambda pair: pair[0] not in chosen)
    context = {"draft": draft, "row": current.row, "form": form, "chosen": chosen, "catalogue": catalogue}
    return show(request, "draft/link", _("Correct the link"), **context)
