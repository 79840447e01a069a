from django.urls import path

from chatbot.explorer import views
from chatbot.explorer.browsing import reading_patterns
from chatbot.explorer.scopes import scope_of
from chatbot.guides import roles

app_name = "explorer"
urlpatterns = [
    path("", views.explorer, name="guide"),
    path("path/", views.answer_path),
    path("needs/", views.needs),
    *reading_patterns(roles.VIEW, lambda request: scope_of(request).open().explorer),
]
