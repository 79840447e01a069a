"""Registering here offers the pages to the sidebar, once the office has more than one department."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, include, path
from unfold.admin import ModelAdmin

from chatbot.desk.routing.admin import automatic, duties, graph, queue
from chatbot.desk.routing.admin.pages import is_offered
from chatbot.desk.routing.models import Decision, Duty, Policy
from chatbot.explorer.browsing import reading_patterns
from chatbot.guides import roles


class RoutingAdmin(ModelAdmin):
    permission = ""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and is_offered(request)

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(self.permission)


@admin.register(Decision)
class QueueAdmin(RoutingAdmin):
    permission = roles.TICKETS

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", queue.next_ticket, name="routing_decision_changelist"),
            path("<int:ticket_id>/choices/", queue.choices, name="routing_choices"),
            path("<int:ticket_id>/choose/", queue.choose, name="routing_choose"),
        ]


@admin.register(Duty)
class DutyAdmin(RoutingAdmin):
    permission = roles.DUTIES

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", duties.listing, name="routing_duty_changelist"),
            path("<int:department_id>/", duties.edit, name="routing_duty"),
        ]


@admin.register(Policy)
class PolicyAdmin(RoutingAdmin):
    permission = roles.ROUTING

    def get_urls(self) -> list[Any]:
        return [
            path("", automatic.policy, name="routing_policy_changelist"),
            path("train/", automatic.train, name="routing_train"),
            path("graph/", graph.explorer, name="routing_graph"),
            path("graph/", include(reading_patterns(roles.ROUTING, graph.open_explorer))),
        ]
