"""Every URL and socket, as each role and as nobody.

A new page needs no entry here if it is under /admin/ and made with `page(permission)` or a ModelAdmin.
Anything that nobody, or an account without a role, can reach must be listed below.
"""

import json
import re

import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from benchmarks.office.routes import address_for, routes
from chatbot import asgi
from chatbot.chat import tokens
from chatbot.chat.models import Turn
from chatbot.desk.tickets.models import Ticket
from chatbot.guides import roles
from chatbot.security import api_tokens
from tests.chatbot.chat.talking import talk
from tests.chatbot.security import world as worlds

PUBLIC = {
    *("", "card/", "card/qr.svg", "ticket/", "favicon.ico", "embedded/", "widget.js", "admin/login/"),
    *("v1/chat/completions", "v1/models", "v1/models/<str:name>"),
    *(f"api/v1/{name}" for name in ("", "docs", "openapi.json", "home", "browse", "suggest")),
    *(f"api/v1/{name}" for name in ("ask", "conversations", "history", "feedback", "forget")),
    *(f"api/v1/tickets/{name}" for name in ("open", "read", "follow-up", "delete", "qr")),
}
FOR_ANY_ACCOUNT = re.compile(r"admin/(|logout/|password_change/.*|jsi18n/|search/|r/.*|\(\?P<.*)")
SOCKETS = {"ws/chat", "ws/tickets"}
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|security_apitoken" SET "used_at)')


@pytest.fixture
def world(transactional_db):
    return worlds.build()


def browser_of(user):
    """With both a session and a token, so that one walk covers the pages and the API."""
    if user is None:
        return Client()
    client = Client(headers={"Authorization": f"Bearer {api_tokens.issue(user, 'walk')}"})
    client.force_login(user)
    return client


def account(name, role=None, **fields):
    user = User.objects.create_user(name, **{"is_staff": True} | fields)
    user.groups.set(Group.objects.filter(name=role))
    return user


def visit(client, method, address, hidden):
    """Whether the visit was turned away, in which case it must have changed nothing."""
    with CaptureQueriesContext(connection) as queries:
        response = first = client.generic(method, address)
        # Such as a section's bare address, which leads to its first page.
        if response.status_code in (301, 302) and not re.match(r"/(static/|admin/($|login/))", response.url):
            response = client.get(response.url)
    where = f"{method} {address}"
    text = response.getvalue().decode(errors="replace")
    assert not [secret for secret in hidden if secret in text], f"{where} shows what it must not"
    unsafe = re.findall(r"'unsafe-\w+'", response["Content-Security-Policy"])
    assert not unsafe or (address.startswith("/admin/") and unsafe == ["'unsafe-eval'"]), where
    sent_back = response.status_code == 302 and re.match(r"/admin/($|login/)", response.url)
    refused = bool(sent_back) or response.status_code in (401, 403, 405)
    assert not (refused and [each["sql"] for each in queries if WRITE.match(each["sql"])]), where
    return refused, first.status_code


def methods_for(route):
    if route == "admin/logout/":
        return ["GET"]
    return ["GET", "POST", "PUT", "PATCH", "DELETE"] if route.startswith("api/") else ["GET", "POST"]


def reachable(client, world):
    hidden = [*world.citizens_tokens, worlds.PRIVATE, worlds.PHONE]
    return {
        route
        for route in routes()
        for method in methods_for(route)
        if not visit(client, method, address_for(route, world.known), hidden)[0]
    }


def test_every_url_and_socket_as_each_role_and_as_nobody(world, subtests):
    with subtests.test("nobody"):
        assert reachable(browser_of(None), world) == PUBLIC

    with subtests.test("a superuser who has left"):
        client = browser_of(account("前主任", is_superuser=True))
        User.objects.filter(username="前主任").update(is_active=False)
        assert reachable(client, world) == PUBLIC

    with subtests.test("no role"):
        found = reachable(browser_of(account("新人")), world)
        assert {route for route in found - PUBLIC if not FOR_ANY_ACCOUNT.fullmatch(route)} == set()

    for role in roles.ROLES:
        with subtests.test(role):
            walk_as(account(role, role), world)

    with subtests.test("every change needs its CSRF token"):
        client = Client(enforce_csrf_checks=True)
        client.force_login(world.owner)
        for route in routes():
            if "admin/" in route:
                assert client.post(address_for(route, world.known)).status_code in (401, 403, 405), route

    with subtests.test("sockets"):
        assert {str(route.pattern) for route in asgi.sockets.routes} == {*SOCKETS, ""}
        for user in [None, *User.objects.filter(is_active=True)]:
            walk_sockets_as(user, world)


def walk_as(user, world):
    client = browser_of(user)
    for route in routes():
        address = address_for(route, world.known)
        _refused, status = visit(client, "GET", address, world.citizens_tokens)
        assert status < 500, address
        if permission := getattr(resolve(address).func, "permission", None):
            assert (status == 403) != (user.has_perm(permission) or status == 405), address
            if not user.has_perm(permission):
                assert visit(client, "POST", address, world.citizens_tokens)[0], address
        if route.startswith(("admin/auth/", "admin/security/")):
            assert status != 200, f"No role manages accounts: {address}"


def walk_sockets_as(user, world):
    """A session opens nothing on a socket, and neither does a key as the database holds it."""
    cookies = browser_of(user).cookies
    headers = [(b"cookie", f"sessionid={cookies['sessionid'].value}".encode())] if user else []
    for path in SOCKETS:
        assert talk(path=f"/{path}", headers=headers, origin=b"https://other.example") is None
    chat = world.stored_keys[0]
    [reply] = talk(json.dumps({"text": "要什么材料", "conversation": chat}), headers=headers)
    assert reply["status"] != "answer" and reply["conversation"] != world.conversation


def test_nobody_reads_or_ends_anothers_conversation_or_ticket(world, client):
    chat, ticket = world.stored_keys
    turns = list(Turn.objects.filter(conversation=chat).values())
    own = tokens.token_for(tokens.new_key())
    guesses = [chat, ticket, str(world.ticket.pk), "", own, *(f"{key}.{own[33:]}" for key in (chat, ticket))]
    swapped = dict(zip(("ticket", "conversation"), world.citizens_tokens, strict=True))
    client.force_login(world.owner)

    for held in [swapped, *({"conversation": guess, "ticket": guess} for guess in guesses)]:
        body = held | {"text": "要什么材料", "turn": turns[0]["id"], "helpful": False}
        for route in sorted(route for route in PUBLIC if route.startswith("api/v1/")):
            text = client.post(f"/{route}", body, "application/json").text
            assert not any(secret in text for secret in [worlds.PRIVATE, *world.citizens_tokens]), route
        # The socket keeps silent about a token that is not good, so a good one marks the end.
        gone = tokens.token_for(tokens.new_key(), "ticket")
        assert talk(json.dumps([held["ticket"], gone]), path="/ws/tickets") == [
            {"ticket": gone, "revision": -1}
        ]

    assert list(Turn.objects.filter(conversation=chat).values()) == turns
    assert Ticket.objects.get(pk=world.ticket.pk).revision == 1
    assert (
        worlds.PRIVATE
        in client.post("/api/v1/history", {"conversation": world.conversation}, "application/json").text
    )
