from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from chatbot.guides.admin.wording import CHANGES, tallies
from chatbot.guides.models import AuditEntry

LETTER_COUNTS = {
    "letters": _("Letters in all"),
    "published": _("Newly shown"),
    "renewed": _("Shown for longer"),
    "skipped": _("Held back"),
}


def summary(entry: AuditEntry) -> str:
    counts = [f"{each['title']} {each['count']}" for each in tallies(entry.counts, CHANGES | LETTER_COUNTS)]
    return " · ".join(filter(None, [entry.detail, *counts]))


def _on_one_line(text: str) -> str:
    return format_html('<span class="whitespace-nowrap">{}</span>', text)


@admin.register(AuditEntry)
class AuditAdmin(ModelAdmin):
    """Nobody can change it, a superuser included."""

    list_display = fields = ["when", "author", "what", "guide", "release", "details"]
    list_display_links = None
    list_filter = ["action"]
    list_per_page = 50
    search_fields = ["who", "guide", "detail"]

    @admin.display(description=_("When"), ordering="created_at")
    def when(self, entry: AuditEntry) -> str:
        return _on_one_line(f"{timezone.localtime(entry.created_at):%Y-%m-%d %H:%M:%S}")

    @admin.display(description=_("What"), ordering="action")
    def what(self, entry: AuditEntry) -> str:
        return _on_one_line(entry.get_action_display())

    @admin.display(description=_("Who"), ordering="who")
    def author(self, entry: AuditEntry) -> str:
        return _on_one_line(entry.who or str(_("Command line")))

    @admin.display(description=_("Details"))
    def details(self, entry: AuditEntry) -> str:
        return summary(entry)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
