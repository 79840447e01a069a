"""The sidebar. Other apps' models join it by registering with the admin."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from chatbot.guides import roles
from chatbot.guides.admin.sidebar_links import link_groups
from chatbot.incidents.navigation import incident_links
from chatbot.training.admin.navigation import training_links

ICONS = {
    "Office": "apartment",
    "User": "person",
    "Group": "badge",
    "Ticket": "inbox",
    "StaffReply": "sticky_note_2",
    "Letter": "mail",
    "Demand": "outgoing_mail",
    "Batch": "upload_file",
    "Department": "groups",
    "Decision": "alt_route",
    "Duty": "assignment",
    "Policy": "bolt",
    "ApiToken": "key",
    "FailedLogin": "lock",
    "CalendarEntry": "calendar_month",
}


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    own = [
        (_("Overview"), "menu_book", "admin:index", roles.VIEW),
        (_("Upload a guide"), "upload_file", "guides:upload", roles.EDIT),
        (_("Merge duplicates"), "merge", "fusion:merges", roles.EDIT),
        (_("Release history"), "history", "guides:releases", roles.VIEW),
        (_("Knowledge graph"), "hub", "explorer:guide", roles.VIEW),
        (apps.get_app_config("review").verbose_name, "checklist", "review:queue", roles.REVIEW),
        (apps.get_app_config("reports").verbose_name, "bar_chart", "reports:dashboard", roles.REPORTS),
        (_("Audit log"), "receipt_long", "admin:guides_auditentry_changelist", roles.AUDIT),
    ]
    groups = [*link_groups(request, _("Guides"), own), *training_links(request), *incident_links(request)]
    for app in admin.site.get_app_list(request):
        if app["app_label"] != "guides":
            items = [
                {"title": model["name"], "icon": ICONS.get(model["object_name"], "list"), "link": url}
                for model in app["models"]
                if (url := model["admin_url"])
            ]
            groups.append({"title": app["name"], "items": items})
    return groups
