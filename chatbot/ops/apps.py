import threading

from django.apps import AppConfig
from django.conf import settings


class OpsConfig(AppConfig):
    name = "chatbot.ops"

    def ready(self) -> None:
        from chatbot.ops.heartbeat import start_beating
        from chatbot.ops.logs import log_thread_crash
        from chatbot.server.signals import worker_starting

        worker_starting.connect(start_beating)
        if not settings.DEBUG:
            threading.excepthook = log_thread_crash
