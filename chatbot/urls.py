from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from chatbot.chat import views
from chatbot.desk.tickets.views import ticket_page
from chatbot.security.login import login

admin.autodiscover()

urlpatterns = [
    path("", views.chat, name="chat"),
    path("card/", views.card, name="card"),
    path("card/qr.svg", views.card_qr, name="card_qr"),
    path("ticket/", ticket_page, name="ticket"),
    path("", include("chatbot.api.urls")),
    path("admin/login/", login),
    path("admin/guides/", include("chatbot.guides.admin.urls")),
    path("admin/graph/", include("chatbot.explorer.urls")),
    path("admin/merges/", include("chatbot.fusion.urls")),
    path("admin/incidents/", include("chatbot.incidents.urls")),
    path("admin/review/", include("chatbot.desk.review.urls")),
    path("admin/reports/", include("chatbot.desk.reports.urls")),
    path("admin/training/", include("chatbot.training.admin.urls")),
    path("admin/", admin.site.urls),
    path("favicon.ico", RedirectView.as_view(url=static("chat/logo.svg"))),
]
handler404 = "chatbot.api.root.not_found"
