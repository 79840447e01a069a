from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.receivers import connect
from chatbot.server.signals import worker_looking


class AugmentationConfig(AppConfig):
    name = "chatbot.training.augmentation"
    verbose_name = _("More questions")

    def ready(self) -> None:
        connect(worker_looking, "chatbot.training.augmentation.runs.wake_worker")
