from django.apps import AppConfig


class ProseConfig(AppConfig):
    name = "chatbot.prose"
