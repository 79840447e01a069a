from django.urls import path

from chatbot.prose import views

urlpatterns = [
    path("", views.overview, name="source"),
    path("new/", views.check_row, name="source_add_row"),
    path("<slug:row_id>/", views.check_row, name="source_row"),
]
