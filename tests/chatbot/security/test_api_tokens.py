from io import StringIO

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.test import Client

from chatbot.security import api_tokens
from chatbot.security.models import ApiToken

PAGE = "/admin/security/apitoken/"


def status_with(secret):
    return Client().get("/api/v1/admin/guides", headers={"Authorization": f"Bearer {secret}"}).status_code


def command(*arguments):
    call_command("api_token", *arguments, stdout=(out := StringIO()))
    return out.getvalue().strip()


def test_a_token_is_shown_once_stored_hashed_and_revoked(admin_client, admin_user):
    made = admin_client.post(PAGE, {"name": "门户网站", "user": admin_user.pk})
    secret = made.context["secret"]
    assert secret in made.text and "no-store" in made["Cache-Control"]
    assert secret[10:] not in admin_client.get(PAGE).text + str(ApiToken.objects.values())
    assert (status_with(secret), status_with(secret[:-1]), status_with("")) == (200, 401, 401)

    token = ApiToken.objects.get()
    assert token.used_at and token.made_by == "admin"
    admin_client.post(f"{PAGE}{token.pk}/revoke/")
    assert status_with(secret) == 401


def test_the_command_makes_lists_and_revokes(admin_user):
    secret = command("create", "admin", "--name", "门户网站")
    assert status_with(secret) == 200
    number, *rest = command("list").split("\t")
    assert rest == ["admin", "门户网站", f"…{secret[-4:]}", "active"]
    command("revoke", number)
    assert status_with(secret) == 401
    for refused in (
        ["revoke", number],
        ["create", "nobody", "--name", "x"],
        ["create", "admin", "--name", " "],
    ):
        with pytest.raises(CommandError):
            command(*refused)


@pytest.mark.parametrize(("taken", "status"), [("is_active", 401), ("is_staff", 401), ("is_superuser", 403)])
def test_a_token_loses_what_its_account_loses(admin_user, taken, status):
    secret = api_tokens.issue(admin_user, "门户网站")
    User.objects.update(**{taken: False})
    assert status_with(secret) == status


def test_only_a_superuser_handles_the_tokens_of_others(admin_user, client):
    theirs = api_tokens.issue(admin_user, "门户网站")
    clerk = User.objects.create_user("小王", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="change_apitoken"))
    client.force_login(clerk)

    refused = client.post(PAGE, {"name": "我的", "user": admin_user.pk})
    assert not refused.context["secret"] and "门户网站" not in refused.text
    client.post(f"{PAGE}{ApiToken.objects.get().pk}/revoke/")
    assert status_with(theirs) == 200
    assert client.post(PAGE, {"name": "我的", "user": clerk.pk}).context["secret"]
