from datetime import UTC, datetime, time, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from chatbot.chat import conversations, tokens
from chatbot.chat.service import take_turn
from chatbot.desk.reports import period
from chatbot.desk.reports.accuracy import Accuracy
from chatbot.desk.reports.counting import count_batch
from chatbot.desk.reports.models import DayTally
from chatbot.desk.reports.upkeep import tidy_up
from chatbot.desk.review.models import Verdict
from chatbot.guides import live
from kg.guide import Row

MARRIED = Row("户口迁入", "夫妻投靠", cells={"materials": "结婚证"})
DEATH = Row("户口注销", "死亡注销", cells={"materials": "死亡证明"})


def test_figures_are_the_same_before_during_and_after_counting(store, report):
    store(conversation="a")
    store(conversation="a", missing=["fee"])
    store("ask", conversation="a")
    store("related", reason="no_match")
    for reason in ("no_match", "thanks", "error"):
        store("none", reason=reason)
    before = report()
    assert before.total["messages"] == 7
    assert before.total["conversations"] == 5
    assert [
        before.total[key] for key in ("answer", "gap", "ask", "related", "none", "small_talk", "error")
    ] == [1] * 7
    assert before.total["answered_share"] == 16.7
    assert count_batch(2) == 2
    assert report() == before
    assert tidy_up() == (5, 0)
    assert tidy_up() == (0, 0)
    assert report() == before


def test_a_question_declined_as_unrelated_lowers_the_share_answered(store, report, admin_client):
    store()
    for reason in ("unrelated", "too_long", "office_info", "greeting", "thanks", "empty"):
        store("none", reason=reason)
    total = report().total
    assert (total["unrelated"], total["questions"], total["answered_share"]) == (1, 4, 25)
    page = admin_client.get("/admin/reports/").text
    assert "按指南作答 1/4" in page and "包括被判为无关的问题" in page


def test_days_that_were_counted_with_unrelated_questions_left_out_are_corrected(store, report):
    store()
    for reason in ("unrelated", "thanks"):
        store("none", reason=reason)
    tidy_up()
    # One more was deleted since.
    DayTally.objects.update(counts={"outcomes": {"answer": 1, "aside": 3}})
    import_module("chatbot.desk.reports.migrations.0002_count_unrelated_questions").split_asides(apps, None)
    assert [report().total[key] for key in ("messages", "small_talk", "unrelated")] == [4, 1, 2]


def test_a_day_ends_at_the_offices_midnight(store, report):
    day = timezone.localdate() - timedelta(3)
    store(at=datetime.combine(day, time(15, 59), UTC))
    store(at=datetime.combine(day, time(16, 0), UTC))
    tidy_up()
    assert [each for each, figures in report().days.items() if figures["messages"]] == [
        day,
        day + timedelta(1),
    ]
    assert report(days=3).total["messages"] == 1


def test_a_fresh_turn_waits_to_be_counted_but_one_from_a_wrong_clock_does_not(store, report):
    store(days_ago=-400)
    store(days_ago=0)
    assert count_batch() == 1
    assert report().total["messages"] == 1


@pytest.mark.parametrize("counted_first", [True, False])
def test_a_changed_rating_counts_once(store, report, counted_first):
    turn = store()
    if counted_first:
        tidy_up()
    for helpful in (True, False, False):
        assert conversations.rate(tokens.token_for(turn.conversation), turn.pk, helpful=helpful)
    tidy_up()
    total = report().total
    assert (total["helpful"], total["unhelpful"], total["helpful_share"]) == (0, 1, 0)


def test_reply_times_are_within_five_percent(store, report):
    for milliseconds in range(1, 41):
        store(milliseconds=10 * milliseconds, days_ago=milliseconds % 3 + 1)
    tidy_up()
    total = report().total
    assert (total["median"], total["p95"]) == pytest.approx((200, 380), rel=0.05)


def test_a_long_backlog_is_admitted(store, report, monkeypatch):
    monkeypatch.setattr(period, "MAX_UNCOUNTED", 2)
    for _ in range(3):
        store()
    assert not report().complete
    tidy_up()
    assert report().complete


def test_accuracy_comes_from_the_verdicts_of_the_period(report):
    assert report().total["accuracy"] is None
    Verdict.objects.bulk_create(Verdict(asked_at=timezone.now(), right=number < 90) for number in range(100))
    Verdict.objects.create(asked_at=timezone.now() - timedelta(7), right=False)
    total = report(days=7).total
    assert [total[key] for key in ("checked", "accuracy", "low", "high")] == [100, 90, 82.6, 94.5]


def test_a_small_sample_is_never_certain():
    assert Accuracy(10, 10).interval() == (72.2, 100)
    assert Accuracy(0, 10).interval() == (0, 27.8)


def test_an_empty_cell_is_listed_until_it_is_filled(publish_rows, report):
    publish_rows([MARRIED, DEATH])
    for question in ("夫妻投靠要多少钱", "夫妻投靠要多少钱", "夫妻投靠可以代办吗"):
        take_turn(question)
    gaps = report().tables["gaps"].lines
    assert gaps[0] == ["夫妻投靠", "户口迁入", "收费", 2]
    assert ["夫妻投靠", "户口迁入", "能否代办", 1] in gaps
    publish_rows(
        [Row(*MARRIED.name, {"materials": "结婚证", "fee": "不收费", "procedure": "可委托代办"}), DEATH]
    )
    assert not {"收费", "能否代办"} & {line[2] for line in report().tables["gaps"].lines}


def test_items_add_up_their_cases_and_missing_services_are_ranked(publish_rows, store, report):
    publish_rows([Row("户口", "出生登记", case, {"fee": "无"}) for case in ("婚生", "非婚生")])
    for row_id in [*live.engine().directory.rows, "gone"]:
        turn = store(row_id=row_id)
    conversations.rate(tokens.token_for(turn.conversation), turn.pk, helpful=False)
    for service, days_ago in (("护照", 9), ("居住证", 5), ("居住证", 2)):
        store("none", reason="not_covered", service=service, days_ago=days_ago)
    tidy_up()
    tables = report().tables
    assert tables["items"].lines == [["出生登记", "户口", 2, 0], ["已从指南移除的事项", "", 1, 1]]
    assert tables["services"].lines[0] == ["居住证", str(timezone.localdate() - timedelta(2)), 2]
