from django.urls import path

from chatbot.training.augmentation.admin import deciding, ordering, results

app_name = "augmentation"

urlpatterns = [
    path("", results.listing, name="runs"),
    path("new/", ordering.order, name="order"),
    path("new/rows/", ordering.find_rows, name="rows"),
    path("<int:run_id>/", results.detail, name="run"),
    path("<int:run_id>/state/", results.state, name="state"),
    path("<int:run_id>/cancel/", results.cancel, name="cancel"),
    path("<int:run_id>/resume/", results.resume, name="resume"),
    path("<int:run_id>/decide/", deciding.decide, name="decide"),
]
