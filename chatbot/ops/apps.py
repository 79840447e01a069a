import threading

from django.apps import AppConfig
from django.conf import settings

from chatbot.receivers import connect
from chatbot.server.signals import worker_starting


class OpsConfig(AppConfig):
    name = "chatbot.ops"

    def ready(self) -> None:
        from chatbot.ops.logs import log_thread_crash

        connect(worker_starting, "chatbot.ops.heartbeat.start_beating")
        if not settings.DEBUG:
            threading.excepthook = log_thread_crash
