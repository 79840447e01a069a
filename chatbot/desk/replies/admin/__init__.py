"""Registering here offers the pages to the sidebar."""

from django.contrib import admin
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from chatbot.desk.replies.admin import editing, listing, rows
from chatbot.desk.replies.models import StaffReply


@admin.register(StaffReply)
class StaffReplyAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", listing.listing, name="replies_staffreply_changelist"),
            path("new/", editing.edit_reply, name="new_reply"),
            path("rows/", rows.find_rows, name="reply_rows"),
            path("<int:reply_id>/", editing.edit_reply, name="reply"),
            path("<int:reply_id>/withdraw/", listing.withdraw, name="withdraw_reply"),
        ]
