"""The page of API tokens."""

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from chatbot.guides.admin.pages import page, paged, show, user_of
from chatbot.security import api_tokens
from chatbot.security.models import ApiToken

# No role has this: it is a superuser's, or whoever a superuser gives it to.
TOKENS = "security.change_apitoken"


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


@admin.register(ApiToken)
class ApiTokenAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", tokens, name="security_apitoken_changelist"),
            path("<int:token_id>/revoke/", revoke, name="revoke_token"),
        ]
