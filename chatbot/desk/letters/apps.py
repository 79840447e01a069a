from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LettersConfig(AppConfig):
    name = "chatbot.desk.letters"
    verbose_name = _("Past letters")

    def ready(self) -> None:
        from chatbot.desk.letters.demand import start_counting
        from chatbot.server.signals import worker_starting

        worker_starting.connect(start_counting)
