from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.desk.tickets.signals import assigned_by_staff
from chatbot.receivers import connect
from chatbot.server.signals import worker_starting


class RoutingConfig(AppConfig):
    name = "chatbot.desk.routing"
    verbose_name = _("Ticket routing")

    def ready(self) -> None:
        connect(assigned_by_staff, "chatbot.desk.routing.assigning.note_review")
        connect(worker_starting, "chatbot.desk.routing.upkeep.start_upkeep")
