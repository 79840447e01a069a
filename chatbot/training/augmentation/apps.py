from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AugmentationConfig(AppConfig):
    name = "chatbot.training.augmentation"
    verbose_name = _("More questions")

    def ready(self) -> None:
        from chatbot.server.signals import worker_looking
        from chatbot.training.augmentation.runs import wake_worker

        worker_looking.connect(wake_worker)
