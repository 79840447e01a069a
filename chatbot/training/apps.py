from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.guides.signals import pointer_moved
from chatbot.receivers import connect
from chatbot.server.signals import worker_looking


class TrainingConfig(AppConfig):
    name = "chatbot.training"
    verbose_name = _("Training")

    def ready(self) -> None:
        connect(pointer_moved, "chatbot.training.jobs.train_after_first_publish")
        connect(worker_looking, "chatbot.training.jobs.resume")
