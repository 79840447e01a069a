from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _

from chatbot.chat.signals import turn_rated
from chatbot.receivers import connect
from chatbot.server.signals import worker_starting


class ReviewConfig(AppConfig):
    name = "chatbot.desk.review"
    verbose_name = _("Review queue")

    def ready(self) -> None:
        connect(turn_rated, "chatbot.desk.review.intake.note_rating")
        connect(post_delete, "chatbot.desk.review.grouping.mark_stale", self.get_model("Item"))
        connect(worker_starting, "chatbot.desk.review.upkeep.start_upkeep")
