"""The fallback never makes a turn wait."""

from contextlib import ExitStack

import pytest

from chatbot.chat import load
from chatbot.chat.service import take_turn
from chatbot.desk.replies import published, ranking
from chatbot.desk.replies.publishing import publish_reply, withdraw_reply
from kg.guide import Row

DOG, BUS = "养犬登记证怎么办理", "老年公交卡怎么年审"


@pytest.fixture(autouse=True)
def dog(publish_rows):
    publish_rows([Row("户口注销", "死亡注销", cells={"materials": "死亡证明"})])
    return publish_reply(DOG, "请到派出所办理。", author=None)


def test_a_server_s_turns_never_build_the_index_and_it_reads_only_what_changed(dog, monkeypatch):
    ticks, read = [], []

    def entries(keys):
        read.extend(keys)
        return published._entries(keys)

    watched = ranking.Ranking(published.ranking._stamp, published._revisions, entries)
    monkeypatch.setattr(published, "ranking", watched)
    monkeypatch.setattr(ranking, "repeat", lambda _name, work, _seconds: ticks.append(work))
    watched.watch()
    assert (take_turn(DOG)["status"], read) == ("none", [])
    ticks[0]()
    bus = publish_reply(BUS, "到公交网点办理。", author=None)
    ticks[0]()
    assert take_turn(DOG)["replies"]
    assert take_turn(BUS)["replies"]
    assert read == [dog.pk, bus.pk]
    withdraw_reply(dog.pk)
    assert take_turn(DOG)["status"] == "none"


def test_one_turn_searches_at_a_time():
    with load.spare_capacity():
        assert take_turn(DOG)["reason"] != "error"
        assert take_turn(DOG)["status"] == "none"
    assert take_turn(DOG)["status"] == "related"


@pytest.mark.parametrize(("others", "status"), [(load.CALM_TURNS - 1, "related"), (load.CALM_TURNS, "none")])
def test_the_search_is_skipped_in_a_rush(others, status, monkeypatch):
    monkeypatch.setattr(load, "RUSH_SECONDS", 60)
    with ExitStack() as turns:
        for _ in range(others):
            turns.enter_context(load.counted())
        assert take_turn(DOG)["status"] == status
        assert take_turn("死亡注销需要什么材料")["status"] == "answer"


def test_a_fault_in_the_search_leaves_a_plain_decline(monkeypatch):
    monkeypatch.setattr(ranking.Indexed, "search", lambda *_: 1 / 0)
    reply = take_turn(DOG)
    assert (reply["status"], reply["reason"] == "error") == ("none", False)
