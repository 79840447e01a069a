"""The page of failed logins."""

from axes.attempts import get_cool_off_threshold
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Max, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from chatbot.guides.admin.pages import page, paged, show
from chatbot.security.models import FailedLogin

# No role has this: it is a superuser's, or whoever a superuser gives it to.
UNLOCK = "security.delete_failedlogin"


@page(UNLOCK)
def failures(request: HttpRequest) -> HttpResponse:
    recent = FailedLogin.objects.filter(attempt_time__gte=get_cool_off_threshold())
    counted = recent.values("username", "ip_address").annotate(
        count=Sum("failures_since_start"), latest=Max("attempt_time"), any_id=Max("pk")
    )
    return show(
        request,
        "security/failures.html",
        str(_("Failed logins")),
        page=paged(request, counted.order_by("-latest")),
        limit=settings.AXES_FAILURE_LIMIT,
        minutes=int(settings.AXES_COOLOFF_TIME.total_seconds()) // 60,
    )


@page(UNLOCK, "POST")
def unlock(request: HttpRequest, failure_id: int) -> HttpResponse:
    failure = get_object_or_404(FailedLogin, pk=failure_id)
    FailedLogin.objects.filter(username=failure.username, ip_address=failure.ip_address).delete()
    messages.success(request, _("That account can sign in again."))
    return redirect("admin:security_failedlogin_changelist")


@admin.register(FailedLogin)
class FailedLoginAdmin(ModelAdmin):
    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(UNLOCK)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", failures, name="security_failedlogin_changelist"),
            path("<int:failure_id>/unlock/", unlock, name="unlock_login"),
        ]
