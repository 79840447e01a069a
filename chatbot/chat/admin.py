from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.admin import ModelAdmin, StackedInline

from chatbot.chat.models import Hall, Notice, Office


class HallInline(StackedInline):
    model = Hall
    extra = 0


class NoticeInline(StackedInline):
    model = Notice
    extra = 0


@admin.register(Office)
class OfficeAdmin(ModelAdmin):
    inlines = [HallInline, NoticeInline]
    show_add_link = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not Office.objects.exists()

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return super().add_view(request, form_url, {"show_save_and_add_another": False})

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one profile, so its form takes the place of the list."""
        if office := Office.objects.first():
            return redirect("admin:chat_office_change", office.pk)
        return redirect("admin:chat_office_add")
