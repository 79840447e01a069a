import asyncio
import logging
import threading

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from chatbot.asgi import application
from chatbot.chat.service import take_turn
from chatbot.ops import probes, state

TOKEN = [(b"authorization", b"Bearer secret")]


async def fetch(path, headers=()):
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": path, "query_string": b""}
    client = ApplicationCommunicator(application, scope | {"headers": [(b"host", b"10.0.0.7"), *headers]})
    await client.send_input({"type": "http.request"})
    start, content = await client.receive_output(10), await client.receive_output(10)
    await client.wait(10)
    return start["status"], content["body"].decode()


def get(path, headers=()):
    return async_to_sync(fetch)(path, headers)


def samples(text):
    families = text_string_to_metric_families(text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def database_is_down():
    raise OperationalError


pytestmark = pytest.mark.django_db(transaction=True)


def test_probes_need_no_allowed_host_or_tls(settings):
    settings.SECURE_SSL_REDIRECT = True
    assert [get("/healthz"), get("/readyz")] == [(200, "ok\n"), (200, "ready\n")]


def test_without_the_database_a_process_lives_but_is_not_ready(settings, monkeypatch):
    settings.METRICS_TOKEN = "secret"
    monkeypatch.setattr(probes.live, "engine", database_is_down)
    monkeypatch.setattr(state, "live_release", database_is_down)
    assert [get("/healthz")[0], get("/readyz")[0]] == [200, 503]
    assert samples(get("/metrics", TOKEN)[1])["wenban_database_up",] == 0


def test_a_hung_database_gets_one_query_however_many_ask(monkeypatch):
    answered, queries = threading.Event(), []
    monkeypatch.setattr(probes, "READY_SECONDS", 0.05)
    monkeypatch.setattr(probes.live, "engine", lambda: (queries.append(1), answered.wait(10)))

    async def flood():
        return await asyncio.gather(*(fetch("/readyz") for _ in range(20)))

    assert {status for status, _ in async_to_sync(flood)()} == {503}
    assert get("/readyz")[0] == 503
    assert len(queries) == 1
    answered.set()
    monkeypatch.setattr(probes, "READY_SECONDS", 10)
    assert get("/readyz")[0] == 200


def test_metrics_are_for_the_token_alone(settings):
    assert "wenban_" not in get("/metrics", [(b"authorization", b"Bearer ")])[1]
    settings.METRICS_TOKEN = "secret"
    assert [get("/metrics", headers)[0] for headers in ((), [(b"authorization", b"\xff")], TOKEN)] == [
        401,
        401,
        200,
    ]


def test_metrics_count_turns_requests_and_errors_and_name_no_path(settings):
    settings.METRICS_TOKEN = "secret"
    before = samples(get("/metrics", TOKEN)[1])
    take_turn("")
    status, _ = get("/divorced")
    logging.getLogger("chatbot.part").error("Something failed")
    text = get("/metrics", TOKEN)[1]
    for counted in (
        ("wenban_turns_total", "empty", "none"),
        ("wenban_http_requests_total", "unknown", str(status)),
        ("wenban_logged_errors_total", "chatbot.part"),
    ):
        assert samples(text)[counted] == before.get(counted, 0) + 1
    assert "divorced" not in text
