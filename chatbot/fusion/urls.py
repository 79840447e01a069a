from django.urls import path

from chatbot.fusion import views

app_name = "fusion"
urlpatterns = [
    path("", views.live_merges, name="merges"),
    path("survey/", views.survey, name="survey"),
    path("survey/<uuid:draft_id>/", views.survey, name="survey"),
    path("decide/", views.decide, name="decide"),
    path("decide/<uuid:draft_id>/", views.decide, name="decide"),
    path("undo/<int:decision_id>/", views.undo, name="undo"),
]
