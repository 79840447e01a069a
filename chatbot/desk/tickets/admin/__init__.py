"""Registering here offers the pages to the sidebar."""

from django.contrib import admin
from django.urls import URLPattern, path
from unfold.admin import ModelAdmin

from chatbot.desk.tickets.admin import inbox, ticket
from chatbot.desk.tickets.models import CalendarEntry, Department, Ticket


@admin.register(Ticket)
class TicketAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", inbox.listing, name="tickets_ticket_changelist"),
            path("<int:ticket_id>/", ticket.detail, name="ticket"),
            path("<int:ticket_id>/assign/", ticket.assign, name="assign_ticket"),
            path("<int:ticket_id>/publish/<int:message_id>/", ticket.publish, name="publish_ticket_reply"),
        ]


@admin.register(Department)
class DepartmentAdmin(ModelAdmin):
    search_fields = ["name"]


@admin.register(CalendarEntry)
class CalendarAdmin(ModelAdmin):
    list_display = ["name", "first_day", "last_day", "working"]
    list_before_template = "tickets/calendar_help.html"
