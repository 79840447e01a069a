from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.receivers import connect
from chatbot.server.signals import worker_starting


class LettersConfig(AppConfig):
    name = "chatbot.desk.letters"
    verbose_name = _("Past letters")

    def ready(self) -> None:
        connect(worker_starting, "chatbot.desk.letters.demand.start_counting")
