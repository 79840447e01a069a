from concurrent.futures import ThreadPoolExecutor
from typing import get_args
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection

from chatbot.answering.engine import Engine
from chatbot.answering.reply import NONE_OF_THESE, Reason
from chatbot.chat import wording
from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn

LOST_ID = "居民身份证丢失补领需要什么材料"


def test_a_turn_is_answered_verbatim_and_stored(sample_guide):
    reply = take_turn(LOST_ID)

    assert (reply["status"], reply["item"], reply["intent"]) == ("answer", "居民身份证丢失补领", "materials")
    assert {"key": "materials", "title": "所需材料", "text": reply["text"]} in reply["sections"]
    turn = Turn.objects.get(pk=reply["turn"])
    assert (turn.text, turn.status, turn.row_id) == (LOST_ID, "answer", reply["row_id"])
    assert turn.release == reply["release"] is not None
    assert turn.model == reply["model"] != ""
    assert turn.timings["total"] > 0
    assert turn.context["row_id"] == reply["row_id"]


def test_a_follow_up_keeps_the_subject_only_within_its_conversation(sample_guide):
    first = take_turn(LOST_ID)
    follow_up = take_turn("那要多久", first["conversation"])

    assert (follow_up["row_id"], follow_up["intent"]) == (first["row_id"], "method_time")
    assert follow_up["conversation"] == first["conversation"]
    assert take_turn("那要多久")["status"] != "answer"


def test_an_option_is_chosen_by_tap_or_by_number_or_refused(sample_guide):
    def answering(text="", choice=""):
        asked = take_turn("出生登记需要什么材料")
        return take_turn(text, asked["conversation"], choice=choice)

    second = take_turn("出生登记需要什么材料")["options"][1]["row_id"]
    assert answering(choice=second)["row_id"] == answering("第二个")["row_id"] == second
    assert answering(choice=NONE_OF_THESE)["office"]["phone"]


@pytest.mark.parametrize(("text", "reason"), [("", "empty"), (" \n\x00", "empty"), ("问" * 1001, "too_long")])
def test_unusable_text_is_explained_and_leaves_the_subject_alone(sample_guide, text, reason):
    first = take_turn(LOST_ID)
    reply = take_turn(text, first["conversation"])

    assert (reply["status"], reply["reason"], reply["intent"]) == ("none", reason, "unclear")
    assert Turn.objects.get(pk=reply["turn"]).reason == reason
    assert take_turn("那要多久", first["conversation"])["row_id"] == first["row_id"]


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("电话13800138000谢谢", "电话***********谢谢"),
        ("138\u200b0013\x008000", "***********"),
        ("问" * 993 + "13800138000", "问" * 993 + "*******"),
        ("户口\ud83d\x00本", "户口本"),
    ],
    ids=["plain", "split by invisible characters", "cut by the limit", "not storable"],
)
def test_text_is_masked_and_cleaned_before_it_is_stored(sample_guide, text, stored):
    assert Turn.objects.get(pk=take_turn(text)["turn"]).text == stored


def test_a_client_cannot_choose_or_rebuild_a_token(sample_guide):
    real = take_turn(LOST_ID)["conversation"]
    stored = Turn.objects.get().conversation

    for made_up in ("mine", stored, f"{stored}.{'A' * 43}", "\ud800"):
        assert take_turn("那要多久", made_up)["conversation"] not in (made_up, real)
    assert Turn.objects.filter(conversation=stored).count() == 1


def test_racing_copies_of_a_message_are_one_turn(sample_guide):
    token = take_turn("你好")["conversation"]

    def send(_):
        reply = take_turn(LOST_ID, token, message_id="m1")
        connection.close()
        return reply

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(send, range(4)))

    assert all(reply == replies[0] for reply in replies)
    assert Turn.objects.filter(message_id="m1").count() == 1


def test_a_message_id_reveals_nothing_of_another_conversation(sample_guide):
    first, second = take_turn(LOST_ID, message_id="1"), take_turn("你好", message_id="1")
    assert first["conversation"] != second["conversation"]
    assert second["row_id"] == ""


def test_a_crash_is_stored_and_admitted(sample_guide, monkeypatch, caplog):
    monkeypatch.setattr(Engine, "answer", lambda *_, **__: 1 / 0)
    reply = take_turn(LOST_ID)

    assert (reply["status"], reply["reason"]) == ("none", "error")
    assert reply["office"]["phone"]
    assert Turn.objects.get().release is not None
    assert "ZeroDivisionError" in caplog.text
    assert reply["conversation"] not in caplog.text


def test_a_full_disk_does_not_cost_the_citizen_the_answer(sample_guide, monkeypatch, caplog):
    def refuse(_turn):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Turn, "save", refuse)
    reply = take_turn(LOST_ID)

    assert (reply["status"], reply["turn"]) == ("answer", None)
    assert "could not be stored" in caplog.text


def test_a_follow_up_to_an_unstored_turn_is_not_answered_from_the_turn_before(sample_guide, monkeypatch):
    token = take_turn("居住证签注需要什么材料")["conversation"]
    monkeypatch.setattr(Turn, "save", Mock(side_effect=OperationalError("database or disk is full")))
    token = take_turn(LOST_ID, token)["conversation"]
    assert take_turn("那要多少钱", token)["item"] != "居住证签注"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's commits always wait")
def test_what_follows_a_turn_waits_for_the_disk_again(sample_guide):
    take_turn(LOST_ID)
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_follow_up_costs_one_read_and_one_write(sample_guide, django_assert_max_num_queries):
    token = take_turn("周六上班吗")["conversation"]
    with django_assert_max_num_queries(10) as captured:
        take_turn(LOST_ID, token, message_id="m1")
    assert [query["sql"].split()[0] for query in captured if "chat_" in query["sql"]] == ["SELECT", "INSERT"]


def test_missing_conditions_are_said_and_never_read_as_a_yes(sparse_guide):
    reply = take_turn("夫妻投靠需要什么条件")
    assert (reply["status"], reply["text"], reply["missing"]) == ("answer", "", ["conditions"])
    assert (
        reply["message"]
        == "办事指南没有写明这项业务的“办理条件”。以下内容不代表您符合条件。请向办事窗口确认。"
    )


def test_every_reason_has_its_own_message():
    assert set(get_args(Reason)) - {""} <= set(wording.REASONS)
