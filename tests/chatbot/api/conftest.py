import pytest
from django.core.cache import cache

from chatbot.desk.replies import shelf
from chatbot.guides.background import runner
from chatbot.training import jobs


@pytest.fixture(autouse=True)
def work_in_this_thread(monkeypatch):
    monkeypatch.setattr(runner, "wake", lambda: [runner.drain(lane) for lane in runner.LANES])
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)
    cache.clear()
    yield
    shelf.forget()
