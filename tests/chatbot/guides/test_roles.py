from uuid import uuid4

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse

from chatbot.guides import roles
from chatbot.guides.admin import urls
from chatbot.guides.models import AuditEntry
from tests.chatbot.guides.office import Admin

VIEWERS = {"template", "guide", "export", "releases", "operation", "operation_state"}
PUBLISHERS = {"publish", "unschedule", "remove", "roll_back"}
ONLY_POST = PUBLISHERS | {"discard", "edit_guide", "keep_row", "undo_row", "confirm_link"}
ARGUMENTS = {"version_id": uuid4(), "row_id": "r1", "suffix": "csv", "release": 1, "operation_id": 1}


def every_page():
    for patterns, outer in ((urls.urlpatterns, {}), (urls.draft_patterns, {"draft_id": uuid4()})):
        for pattern in patterns:
            if name := getattr(pattern, "name", None):
                arguments = outer | {key: ARGUMENTS[key] for key in pattern.pattern.converters}
                yield name, reverse(f"guides:{name}", kwargs=arguments)


def visit(client, name, address):
    return (client.post if name in ONLY_POST else client.get)(address)


def test_every_page_needs_a_login(db, client):
    for name, address in every_page():
        assert visit(client, name, address).url.startswith("/admin/login/")


@pytest.mark.parametrize("role", [None, roles.STAFF, roles.EDITOR, roles.PUBLISHER])
def test_each_role_gets_its_own_pages_and_no_others(db, role):
    admin = Admin("某人", role or roles.STAFF)
    if role is None:
        admin.user.groups.clear()
    names = dict(every_page())
    allowed = {name for name in names if visit(admin.client, name, names[name]).status_code != 403}
    expected = {
        None: set(),
        roles.STAFF: VIEWERS,
        roles.EDITOR: set(names) - PUBLISHERS,
        roles.PUBLISHER: set(names),
    }
    assert allowed == expected[role]
    assert admin.client.get("/admin/").status_code == 200
    assert admin.client.get("/admin/auth/user/").status_code == 403


def test_changes_need_a_post_with_its_token(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    for name, address in every_page():
        assert client.post(address).status_code == 403
        assert (client.get(address).status_code == 405) == (name in ONLY_POST)


def test_a_new_account_can_use_its_role_at_once(admin_client, client):
    password, role = "a-long-passphrase", Group.objects.get(name=roles.EDITOR)
    data = {"username": "小张", "password1": password, "password2": password, "groups": [role.pk]}
    admin_client.post("/admin/auth/user/add/", data)
    assert client.post("/admin/login/", {"username": "小张", "password": password}).status_code == 302
    assert client.get(reverse("guides:upload")).status_code == 200
    assert (
        admin_client.get(f"/admin/auth/user/{User.objects.get(username='小张').pk}/change/").status_code
        == 200
    )


def test_not_even_a_superuser_changes_the_audit_log(admin_client):
    entry = AuditEntry.objects.create(action="publish")
    for action in ("change", "delete"):
        assert admin_client.post(f"/admin/guides/auditentry/{entry.pk}/{action}/").status_code == 403
