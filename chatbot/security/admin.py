"""The pages of API tokens and of failed logins. Registering here offers them to the sidebar."""

from axes.attempts import get_cool_off_threshold
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Max, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from chatbot.guides.admin.pages import page, paged, show, user_of
from chatbot.security import api_tokens
from chatbot.security.models import ApiToken, FailedLogin

# No role has these: they are a superuser's, or whoever a superuser gives them to.
TOKENS = "security.change_apitoken"
UNLOCK = "security.delete_failedlogin"


def _accounts_of(request: HttpRequest) -> QuerySet[User]:
    """A token for another account would hand over that account's rights."""
    user = user_of(request)
    return User.objects.all() if user.is_superuser else User.objects.filter(pk=user.pk)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("The system that will use it"), max_length=100)

    def __init__(self, request: HttpRequest, *, bound: bool) -> None:
        super().__init__(request.POST if bound else None, label_suffix="")
        self.fields["user"] = forms.ModelChoiceField(
            api_tokens.holders().filter(pk__in=_accounts_of(request)),
            label=_("Acts as this account"),
            empty_label=_("Choose an account"),
        )


@page(TOKENS, "GET", "POST")
def tokens(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(request, bound=request.method == "POST"), ""
    if form.is_valid():
        # No redirect: a message would carry the secret in a cookie or the session.
        secret = api_tokens.issue(**form.cleaned_data, author=user_of(request))
        form = TokenForm(request, bound=False)
    shown = paged(request, ApiToken.objects.filter(user__in=_accounts_of(request)).select_related("user"))
    return show(request, "security/tokens.html", str(_("API tokens")), page=shown, form=form, secret=secret)


@page(TOKENS, "POST")
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if api_tokens.revoke(ApiToken.objects.filter(pk=token_id, user__in=_accounts_of(request))):
        messages.success(request, _("The token is revoked."))
    return redirect("admin:security_apitoken_changelist")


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


@admin.register(ApiToken)
class ApiTokenAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", tokens, name="security_apitoken_changelist"),
            path("<int:token_id>/revoke/", revoke, name="revoke_token"),
        ]


@admin.register(FailedLogin)
class FailedLoginAdmin(ModelAdmin):
    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(UNLOCK)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("", failures, name="security_failedlogin_changelist"),
            path("<int:failure_id>/unlock/", unlock, name="unlock_login"),
        ]
