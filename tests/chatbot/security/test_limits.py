import asyncio
import json
import runpy
from io import BytesIO

import pytest

from chatbot import asgi
from chatbot.chat import tokens
from chatbot.chat.models import Turn
from chatbot.security import limits
from chatbot.security.addresses import subscriber
from chatbot.security.sockets import SocketGate, origin_is_allowed
from tests.chatbot.chat.talking import talk


@pytest.fixture(autouse=True)
def low_limits(settings):
    settings.CHAT_PER_MINUTE, settings.ADDRESS_PER_MINUTE = 2, 4


@pytest.fixture
def ask(transactional_db, client):
    return lambda chat=None, **extra: client.post(
        "/api/v1/ask", {"text": "你好", "conversation": chat}, "application/json", **extra
    )


def new_chat():
    return tokens.token_for(tokens.new_key())


def test_a_limited_question_gets_a_reply_that_says_when_to_come_back(ask, clock):
    chat = new_chat()
    *_, refused = [ask(chat) for _ in range(3)]
    assert (refused.status_code, refused["Retry-After"], refused.json()["reason"]) == (
        429,
        "40",
        "rate_limited",
    )
    assert "等一分钟" in refused.json()["message"]
    assert Turn.objects.count() == 2
    clock[0] += 40
    assert ask(chat).status_code == 200


def test_one_noisy_visitor_does_not_lock_the_hall_out(ask, client, admin_client):
    noisy = new_chat()
    assert [ask(noisy).status_code for _ in range(12)].count(200) == 2
    assert [ask().status_code for _ in range(12)].count(200) == 4
    assert [client.get("/api/v1/home").status_code for _ in range(12)].count(200) == 8

    assert client.get("/").status_code == 200
    assert [ask(new_chat()).status_code for _ in range(3)] == [200, 200, 429]
    assert ask(REMOTE_ADDR="192.0.2.1").status_code == 200
    assert {admin_client.get("/admin/jsi18n/").status_code for _ in range(9)} == {200}


def test_a_limited_page_says_so(transactional_db, client):
    *_, refused = [client.get("/ticket/") for _ in range(9)]
    assert refused.status_code == 429 and "访问过于频繁" in refused.text


def test_a_large_upload_from_nobody_is_not_read(client, admin_client, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 100
    client.handler.enforce_csrf_checks = True
    refused = client.post("/admin/guides/upload/", {"file": BytesIO(b"x" * 200)})
    assert refused.url.startswith("/admin/login/") and not refused.wsgi_request._read_started
    assert admin_client.post("/admin/guides/upload/", {"file": BytesIO(b"x" * 200)}).status_code == 200


def test_a_socket_shares_the_limit_with_http_and_is_closed_only_by_a_flood(ask):
    chat = new_chat()
    ask(chat)
    *replies, closed = talk(*[json.dumps({"text": "你好", "conversation": chat})] * 30)
    assert [reply["reason"] == "rate_limited" for reply in replies] == [False] + [True] * 19
    assert closed == 1008


def test_opening_sockets_is_limited():
    assert [talk() is not None for _ in range(9)] == [True] * 8 + [False]


def test_an_address_holds_a_limited_number_of_sockets(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 2)
    sent = []

    async def run():
        gate, queue = SocketGate(lambda *_: asyncio.sleep(0.01)), asyncio.Queue()
        queue.put_nowait({"type": "websocket.connect"})
        scope = {"headers": [], "client": ("192.0.2.1", 1)}
        await asyncio.gather(*(gate(scope, queue.get, queue.put) for _ in range(3)))
        sent.append(queue.get_nowait())
        assert queue.empty() and not gate.open

    asyncio.run(run())
    assert sent == [{"type": "websocket.close"}]


def test_the_switch_lifts_every_limit(ask, client, settings):
    settings.RATE_LIMIT = False
    chat = new_chat()
    assert {ask(chat).status_code for _ in range(5)} == {client.get("/ticket/").status_code for _ in range(9)}
    assert all(talk() is not None for _ in range(9))
    assert {reply["reason"] for reply in talk(*["{}"] * 25)} == {"empty"}


@pytest.mark.parametrize(("peer", "believed"), [("10.0.0.5", True), ("127.0.0.1", False)])
def test_a_forwarded_address_counts_only_from_a_named_proxy(monkeypatch, settings, peer, believed):
    settings.TRUSTED_PROXIES = ["10.0.0.0/24"]
    monkeypatch.setattr(asgi, "application", runpy.run_path(asgi.__file__)["application"])

    def opens(forwarded):
        return talk(client=peer, headers=[(b"x-forwarded-for", forwarded.encode())]) is not None

    # What a client writes before the proxy's own entry changes nothing.
    assert [opens(f"198.51.100.{number}, 192.0.2.1") for number in range(9)] == [True] * 8 + [False]
    assert opens("192.0.2.2") == believed


def test_an_ipv6_subscriber_is_one_address():
    assert subscriber("2001:db8::1") == subscriber("2001:db8::2:7") != subscriber("2001:db8:0:1::1")
    assert subscriber("::ffff:192.0.2.1") == "192.0.2.1"


@pytest.mark.parametrize(
    ("hosts", "origin", "allowed"),
    [
        (["ask.example"], "https://ask.example:8443", True),
        (["ask.example"], "https://portal.example", True),
        (["ask.example"], "http://portal.example", False),
        (["ask.example"], "https://ask.example.other.example", False),
        (["ask.example"], "http://[", False),
        (["*"], "https://ask.example", True),
        (["*"], "https://other.example", False),
    ],
)
def test_sockets_take_our_own_origin_and_the_allowed_ones(settings, hosts, origin, allowed):
    settings.ALLOWED_HOSTS, settings.ALLOWED_ORIGINS = hosts, ["https://portal.example"]
    assert origin_is_allowed(origin, "ask.example") == allowed
