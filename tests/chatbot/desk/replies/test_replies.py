from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from chatbot.chat.conversations import history
from chatbot.chat.service import take_turn
from chatbot.desk.replies import shelf
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.publishing import publish_reply, withdraw_reply
from kg.guide import Row

DOG = "养犬登记证怎么办理"
ITEM = Row("户口迁入", "投靠落户", cells={"fee": "免费", "phone": "0539-8120110"})
SPOUSE = Row("户口迁入", "投靠落户", "夫妻投靠", {"materials": "结婚证"})
DEATH = Row("户口注销", "死亡注销", cells={"materials": "死亡证明"})


@pytest.fixture(autouse=True)
def spouse(publish_rows):
    shelf.forget()
    yield next(row.row_id for row in publish_rows([ITEM, SPOUSE, DEATH]).rows if row.case)
    shelf.forget()


def publish(question=DOG, text="请到派出所办理。", **options):
    return publish_reply(question, text, author=None, **options)


def test_a_close_question_gets_the_dated_reply_and_a_distant_one_does_not():
    publish()
    reply = take_turn("请问养犬登记证在哪里办")
    assert (reply["status"], reply["text"]) == ("related", "")
    assert [(each["text"], each["date"]) for each in reply["replies"]] == [
        ("请到派出所办理。", timezone.localdate().isoformat())
    ]
    assert take_turn("结婚登记怎么办理")["replies"] == []


def test_a_reply_is_not_lent_to_another_service():
    publish("护照丢失了怎么补办")
    assert take_turn("护照丢失怎么补办")["replies"]
    assert not take_turn("驾照丢失了怎么补办")["replies"]


def test_the_guide_comes_first_until_the_citizen_refuses_its_options():
    publish("死亡注销需要什么材料")
    reply = take_turn("死亡注销需要什么材料")
    assert (reply["status"], reply["replies"]) == ("answer", [])
    assert take_turn("", reply["conversation"], choice="none")["status"] == "related"


def test_a_withdrawal_reaches_old_conversations():
    published = publish()
    token = take_turn(DOG)["conversation"]
    withdraw_reply(published.pk)
    for reply in (history(token)[0]["reply"], take_turn(DOG)):
        assert (reply["status"], reply["replies"]) == ("none", [])


def test_another_process_s_withdrawal_is_noticed(monkeypatch):
    monkeypatch.setattr("chatbot.polling.CHECK_SECONDS", 0)
    published = publish()
    assert take_turn(DOG)["replies"]
    monkeypatch.setattr(shelf, "forget", lambda: None)
    withdraw_reply(published.pk)
    assert not take_turn(DOG)["replies"]


def test_a_reply_shows_through_its_last_day(monkeypatch):
    monkeypatch.setattr("chatbot.polling.CHECK_SECONDS", 0)
    now = timezone.now()
    publish(expires_on=timezone.localdate())
    assert take_turn(DOG)["replies"]
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=1))
    assert not take_turn(DOG)["replies"]


def test_a_second_reply_to_a_question_replaces_the_first():
    publish()
    publish(text="已改到政务大厅。")
    assert [each["text"] for each in take_turn(DOG)["replies"]] == ["已改到政务大厅。"]


def test_a_note_shows_on_its_own_card_only(spouse, client):
    publish("能代办吗", "可以。", row_id=spouse, pinned=True)
    assert [note["text"] for note in take_turn("", choice=spouse)["notes"]] == ["可以。"]
    assert client.get("/card/", {"row": spouse}).context["reply"]["notes"]
    assert take_turn("死亡注销需要什么材料")["notes"] == []


@pytest.mark.parametrize(
    ("rows", "stays"),
    [
        ([ITEM, SPOUSE, replace(DEATH, cells={"materials": "火化证明"})], True),
        ([ITEM, replace(SPOUSE, cells={"materials": "结婚证、户口簿"}), DEATH], False),
        ([replace(ITEM, cells={"fee": "10元"}), SPOUSE, DEATH], False),
        ([ITEM, DEATH], False),
    ],
    ids=["another row", "its cell", "an inherited cell", "removed"],
)
def test_a_change_to_its_row_suspends_a_note_or_reply(spouse, publish_rows, rows, stays):
    publish("能代办吗", row_id=spouse, pinned=True)
    publish(row_id=spouse)
    publish_rows(rows)
    assert {reply.state for reply in StaffReply.objects.all()} == {"live" if stays else "suspended"}
    assert bool(take_turn("", choice=spouse)["notes"]) == bool(take_turn(DOG)["replies"]) == stays


def test_a_review_holds_only_for_the_guide_that_was_read(spouse, publish_rows, admin_client):
    note = publish("能代办吗", row_id=spouse, pinned=True)
    release = publish_rows([ITEM, replace(SPOUSE, cells={"materials": "户口簿"}), DEATH]).release
    address = f"/admin/replies/staffreply/{note.pk}/"
    assert "暂停展示。如仍然适用" in admin_client.get(address).text
    form = {
        "question": "能代办吗",
        "text": "可以。",
        "pinned": True,
        "row_id": spouse,
        "expires_on": note.dated,
    }
    assert "指南刚刚更新" in admin_client.post(address, form | {"release": release - 1}).text
    admin_client.post(address, form | {"release": release})
    assert take_turn("", choice=spouse)["notes"]
    admin_client.post(f"{address}withdraw/")
    assert not take_turn("", choice=spouse)["notes"]


@pytest.mark.parametrize("text", ["打138\u200b0000 0000", "号码３７１３０２１９９００１０１００１１"])
def test_personal_numbers_never_pass(text):
    with pytest.raises(ValidationError, match="个人号码"):
        publish(text=text, confirmed=True)


@pytest.mark.parametrize("text", ["张女士您好", "发到 a@example.com", "住3号楼2单元501室", "打0539-7654321"])
def test_what_may_be_personal_needs_a_second_look(text):
    with pytest.raises(ValidationError) as refusal:
        publish(text=text)
    assert refusal.value.code == "doubtful"
    publish(text=text, confirmed=True)


def test_the_guide_s_own_phone_passes_and_the_question_is_masked():
    assert publish(f"{DOG}13800000000", "请拨打0539-8120110或12345。").question == DOG + "*" * 11


@pytest.mark.parametrize(
    "options", [{"text": " "}, {"pinned": True}, {"row_id": "gone"}, {"question": "问" * 301}]
)
def test_an_incomplete_reply_is_refused(options):
    with pytest.raises(ValidationError):
        publish(**options)
