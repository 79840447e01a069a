import pytest
from django.core.cache import cache

from chatbot.desk.replies import shelf
from chatbot.guides.background import runner
from chatbot.security import counters, limits


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Fresh counts, in a minute that passes only when a test adds to `clock[0]`."""
    now = [6_000_020.0]
    monkeypatch.setattr(counters, "time", lambda: now[0])
    monkeypatch.setattr(limits, "counters", counters.Counters())
    monkeypatch.setattr(runner, "wake", lambda: [runner.drain(lane) for lane in runner.LANES])
    cache.clear()
    yield now
    shelf.forget()
