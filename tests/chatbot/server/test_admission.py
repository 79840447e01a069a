import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.db import OperationalError
from websockets.sync.client import connect

from chatbot.answering.engine import Engine
from chatbot.chat.models import Turn
from chatbot.guides import live

QUESTION = json.dumps({"text": "居住证签注收费吗"})


@pytest.fixture
def held(sample_guide, settings, monkeypatch):
    """Turns count themselves in, and wait until they are let go. There is room for two."""
    settings.MAX_WAITING = 2
    arrived, go, answer = Semaphore(0), Event(), Engine.answer

    def slowly(*arguments, **options):
        arrived.release()
        go.wait(30)
        return answer(*arguments, **options)

    monkeypatch.setattr(Engine, "answer", slowly)
    yield arrived, go
    go.set()


def post(address, body=QUESTION):
    try:
        response = urlopen(Request(address, body.encode(), {"Content-Type": "application/json"}))
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.headers["Retry-After"], json.load(response)


def test_a_socket_is_told_busy_while_others_wait_and_is_answered_afterwards(site, held):
    arrived, go = held
    address = f"{site.replace('http', 'ws')}/ws/chat?lang=en"
    with (
        connect(address) as first,
        connect(address) as second,
        connect(address.replace("/ws/", "//ws/")) as third,
    ):
        for socket in (first, second):
            socket.send(QUESTION)
            assert arrived.acquire(timeout=30)
        third.send(QUESTION)
        refusal = json.loads(third.recv(10))
        assert (refusal["status"], refusal["reason"], refusal["turn"]) == ("none", "busy", None)
        assert "try again" in refusal["message"]

        go.set()
        assert [json.loads(socket.recv(30))["item"] for socket in (first, second)] == ["居住证签注"] * 2
        third.send(QUESTION)
        assert json.loads(third.recv(30))["item"] == "居住证签注"
    assert Turn.objects.count() == 3


def test_requests_get_a_503_while_others_wait_and_pages_still_load(site, held):
    arrived, go = held
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(post, f"{site}/api/v1/ask") for _ in range(2)]
        assert all(arrived.acquire(timeout=30) for _ in waiting)
        status, retry, reply = post(f"{site}/api/v1/ask")
        assert (status, retry, reply["reason"]) == (503, "1", "busy")
        assert post(f"{site}/v1/chat/completions")[2]["error"]["code"] == "busy"
        assert urlopen(site).status == 200
        go.set()
        assert [each.result()[0] for each in waiting] == [200, 200]
    assert post(f"{site}/api/v1/ask")[0] == 200


def test_without_the_database_a_question_is_turned_away_and_not_guessed_at(site, sample_guide, monkeypatch):
    def away():
        raise OperationalError("connection refused")

    monkeypatch.setattr(live, "engine", away)
    status, _retry, reply = post(f"{site}/api/v1/ask")
    assert (status, reply["reason"], reply["text"]) == (503, "busy", "")
