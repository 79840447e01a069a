"""Every staff page and API read, in an office with a few of everything and again with more."""

from dataclasses import fields, replace

import pytest
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from benchmarks.office.chores import chores
from benchmarks.office.filling import fill
from benchmarks.office.plan import Size, Texts
from benchmarks.office.visits import CLOSED, admins_client, reads
from chatbot import polling
from chatbot.chat import office
from chatbot.desk.replies import shelf
from chatbot.guides import live
from chatbot.guides.background import runner
from kg.guide import Row
from tests.incident_reports import REPORTS, as_file
from tests.made_up_letters import ACTIONS, THINGS, made_up_letters

PAPERS = ["居民身份证", "身份证", "居民户口簿", "户口簿", "营业执照副本", "营业执照", "结婚证", "结婚证书"]
ROWS = [
    Row(thing, f"{thing}{action}许可", cells={"materials": f"{paper}\n{thing}照片", "fee": "20元"})
    for thing, paper in zip(THINGS, PAPERS, strict=False)
    for action in ACTIONS
]
TEXTS = Texts(
    ROWS,
    ["犬只登记许可在哪里办", "养老金怎么还没到账", "犬只年检许可要带什么", "小区晚上施工太吵了"],
    # The searches must find something, or their pages would have no rows to grow with.
    [replace(letter, text=f"办理户口和社保。{letter.text}") for letter in made_up_letters(12)],
    as_file(*REPORTS),
)
# Without a routing model there is no event graph.
ABSENT = "admin/routing/policy/graph/"


@pytest.fixture
def steady(settings, monkeypatch):
    """Nothing that looks at the database by the clock, or from another thread, adds to a count."""
    settings.INCIDENTS = True
    monkeypatch.setattr(runner, "wake", lambda: None)
    monkeypatch.setattr(polling, "CHECK_SECONDS", 0)
    monkeypatch.setattr(live, "LABEL_CHECK_SECONDS", 0)
    monkeypatch.setattr(office, "CACHE_SECONDS", 0)
    yield
    shelf.forget()


def count_queries(each):
    fill(replace(Size(*[each] * len(fields(Size))), rows=3 * each), TEXTS)
    client, counts = admins_client(), {}
    for visit in reads(client):
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            status = visit.pay(client).status_code
        assert status < 400 or status in CLOSED or visit.name.startswith(ABSENT), visit.name
        counts[visit.name] = len(queries)
    return counts


def test_no_page_makes_more_queries_for_more_rows(transactional_db, steady):
    few, more = count_queries(4), count_queries(10)
    assert len(more) > 150
    assert {name: (few[name], count) for name, count in more.items() if count > few[name]} == {}

    # The benchmark times these, and a refusal would be quicker than the work.
    client = admins_client()
    for visit in chores():
        response = visit.pay(client)
        saved = response.status_code == (
            200 if visit.address.startswith(("/api/", "/admin/review/")) else 302
        )
        assert saved and not (response.context or {}).get("refusal"), visit.name
