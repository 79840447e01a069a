"""The sidebar, in the order of work: what staff do daily comes before what is set up once."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from chatbot.guides import roles

Item = dict[str, Any]


class _Links:
    """Each method gives None for a page that this user may not open."""

    def __init__(self, request: HttpRequest) -> None:
        self.user = request.user
        self.offered = {
            model["model"]._meta.label: model
            for app in admin.site.get_app_list(request)
            for model in app["models"]
            if model["admin_url"]
        }

    def page(self, title: str, icon: str, url_name: str, permission: str) -> Item | None:
        allowed = self.user.has_perm(permission)
        return {"title": title, "icon": icon, "link": reverse(url_name)} if allowed else None

    def model(self, label: str, icon: str) -> Item | None:
        found = self.offered.get(label)
        return {"title": found["name"], "icon": icon, "link": found["admin_url"]} if found else None


def sidebar(request: HttpRequest) -> list[Item]:
    links = _Links(request)
    page, model = links.page, links.model
    incidents = [
        page(_("Ask about incidents"), "manage_search", "incidents:ask", roles.VIEW_INCIDENTS),
        page(_("Incident graph"), "hub", "incidents:graph", roles.VIEW_INCIDENTS),
        page(_("Add incident reports"), "note_add", "incidents:upload", roles.ADD_INCIDENTS),
    ]
    groups = {
        _("Daily work"): [
            model("tickets.Ticket", "inbox"),
            model("routing.Decision", "alt_route"),
            page(_("Review queue"), "checklist", "review:queue", roles.REVIEW),
            model("replies.StaffReply", "sticky_note_2"),
            page(_("Reports"), "bar_chart", "reports:dashboard", roles.REPORTS),
        ],
        _("Guides"): [
            page(_("Overview"), "menu_book", "admin:index", roles.VIEW),
            page(_("Upload a guide"), "upload_file", "guides:upload", roles.EDIT),
            page(_("Merge duplicates"), "merge", "fusion:merges", roles.EDIT),
            page(_("Knowledge graph"), "hub", "explorer:guide", roles.VIEW),
            page(_("Release history"), "history", "guides:releases", roles.VIEW),
        ],
        _("Past letters"): [
            model("letters.Demand", "outgoing_mail"),
            model("letters.Letter", "mail"),
            model("letters.Batch", "upload_file"),
        ],
        _("Incident reports"): incidents if settings.INCIDENTS else [],
        _("Training"): [
            page(_("More questions"), "library_add", "training:augmentation:runs", roles.REVIEW_GENERATED),
            page(_("Model versions"), "model_training", "training:models", roles.VIEW_MODELS),
        ],
        _("Office settings"): [
            model("chat.Office", "apartment"),
            model("tickets.Department", "groups"),
            model("routing.Duty", "assignment"),
            model("routing.Policy", "bolt"),
            model("tickets.CalendarEntry", "calendar_month"),
        ],
        _("Accounts and security"): [
            model("auth.User", "person"),
            model("auth.Group", "badge"),
            model("security.ApiToken", "key"),
            model("security.FailedLogin", "lock"),
            page(_("Audit log"), "receipt_long", "admin:guides_auditentry_changelist", roles.AUDIT),
        ],
    }
    return [
        {"title": title, "items": shown}
        for title, items in groups.items()
        if (shown := [item for item in items if item])
    ]
