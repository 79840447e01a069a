from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chatbot.guides.signals import pointer_moved
from chatbot.receivers import connect


class RepliesConfig(AppConfig):
    name = "chatbot.desk.replies"
    verbose_name = _("Staff replies")

    def ready(self) -> None:
        connect(pointer_moved, "chatbot.desk.replies.suspending.suspend_on_changed_rows")
