from django.urls import path

from chatbot.api import widget
from chatbot.api.completions import views as completions
from chatbot.api.root import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("v1/chat/completions", completions.completions),
    path("v1/models", completions.models),
    path("v1/models/<str:name>", completions.models),
    path("widget.js", widget.script),
    path("embedded/", widget.embedded, name="embedded"),
]
