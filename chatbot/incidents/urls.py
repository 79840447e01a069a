from django.urls import include, path

from chatbot.explorer.browsing import reading_patterns
from chatbot.guides import roles
from chatbot.incidents import views
from chatbot.incidents.library import incident_graph
from chatbot.incidents.switch import when_on

app_name = "incidents"
urlpatterns = [
    path("ask/", views.ask, name="ask"),
    path("graph/", views.graph, name="graph"),
    path(
        "graph/", include(reading_patterns(roles.VIEW_INCIDENTS, when_on(lambda request: incident_graph())))
    ),
    path("upload/", views.upload, name="upload"),
    path("extract/", views.extract, name="extract"),
    path("reports/", views.report_of_node, name="report_of_node"),
    path("reports/<int:report_id>/", views.report, name="report"),
    path("reports/<int:report_id>/delete/", views.delete, name="delete"),
]
