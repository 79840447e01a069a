"""Registering here offers the pages to the sidebar."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from chatbot.desk.letters.admin import batches, letters, offers
from chatbot.desk.letters.models import Batch, Demand, Letter
from chatbot.guides import roles


@admin.register(Letter)
class LetterAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", letters.listing, name="letters_letter_changelist"),
            path("<int:letter_id>/publish/", letters.publish, name="publish_letter"),
            path("<int:letter_id>/dismiss/", letters.dismiss, name="dismiss_letter"),
            path("<int:letter_id>/delete/", letters.delete, name="delete_letter"),
            path("for-ticket/<int:ticket_id>/", offers.suggestions, name="ticket_suggestions"),
        ]


@admin.register(Demand)
class DemandAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", offers.queue, name="letters_demand_changelist")]

    def has_change_permission(self, request: HttpRequest, obj: Demand | None = None) -> bool:
        return request.user.has_perm(roles.LETTERS)


@admin.register(Batch)
class BatchAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", batches.upload, name="letters_batch_changelist"),
            path("template/", batches.template, name="letters_template"),
            path("<int:batch_id>/publish/", batches.publish, name="publish_batch"),
            path("<int:batch_id>/withdraw/", batches.withdraw, name="withdraw_batch"),
            path("<int:batch_id>/delete/", batches.delete, name="delete_batch"),
        ]
