from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RoutingConfig(AppConfig):
    name = "chatbot.desk.routing"
    verbose_name = _("Ticket routing")

    def ready(self) -> None:
        from chatbot.desk.routing.assigning import note_review
        from chatbot.desk.routing.upkeep import start_upkeep
        from chatbot.desk.tickets.handling import assigned_by_staff
        from chatbot.server.signals import worker_starting

        assigned_by_staff.connect(note_review)
        worker_starting.connect(start_upkeep)
