from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.chat.signals import turn_rated
from chatbot.receivers import connect


class ReportsConfig(AppConfig):
    name = "chatbot.desk.reports"
    verbose_name = _("Reports")

    def ready(self) -> None:
        connect(turn_rated, "chatbot.desk.reports.counting.count_rating")
