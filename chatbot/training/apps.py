from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TrainingConfig(AppConfig):
    name = "chatbot.training"
    verbose_name = _("Training")

    def ready(self) -> None:
        from chatbot.guides.signals import pointer_moved
        from chatbot.server.signals import worker_looking
        from chatbot.training.jobs import resume, train_after_first_publish

        pointer_moved.connect(train_after_first_publish)
        worker_looking.connect(resume)
