import json
from dataclasses import asdict, replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from chatbot.chat.conversations import history
from chatbot.chat.service import take_turn
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.letters.publishing import delete_letters, draft_of, publish_letters
from chatbot.desk.letters.screening import Obstacle
from chatbot.desk.letters.stored import stored_letters
from chatbot.desk.replies import published
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.publishing import publish_reply, withdraw_reply
from chatbot.desk.replies.ranking import Indexed
from chatbot.guides.models import AuditEntry
from tests.chatbot.desk.letters.post import BUS, DOG, add

pytestmark = pytest.mark.usefixtures("guide")


def publish(*letters):
    return publish_letters([letter.pk for letter in add(*letters)], None)


@pytest.fixture
def run(tmp_path, capsys):
    def run(letters, *options):
        file = tmp_path / "letters.jsonl"
        file.write_text("\n".join(json.dumps(asdict(letter), default=str) for letter in letters))
        call_command("import_letters", file, *options)
        return capsys.readouterr().out

    return run


def test_a_letter_is_imported_once_and_shown_only_when_published(run):
    letters = [DOG, BUS, replace(BUS, reply="已电话回复。")]
    assert "added: 3" in run([*letters, DOG])
    assert list(stored_letters().values()) == letters
    assert take_turn(DOG.title)["status"] == "none"

    said = run(letters, "--publish")
    assert all(part in said for part in ("added: 0", "Published: 2", "1 that do not stand alone"))
    assert Batch.objects.count() == 1
    assert list(AuditEntry.objects.filter(action="show_letters").values_list("who", "detail", "counts")) == [
        ("", "letters.jsonl", {"letters": 3, "published": 2, "renewed": 0, "skipped": 1})
    ]
    reply = take_turn(DOG.title)
    (shown,) = reply["replies"]
    assert (reply["status"], shown["date"], shown["department"]) == ("related", "2015-03-02", "公安局")
    assert shown["text"][slice(*shown["mark"])] == DOG.reply.partition("收悉。")[2]
    assert "手术" not in str(reply)


def test_a_bad_line_imports_nothing(run):
    with pytest.raises(CommandError, match="line 2"):
        run([DOG, replace(BUS, date="")])
    assert not Letter.objects.exists()


def test_numbers_are_masked_but_for_a_landline_in_the_reply():
    (letter,) = add(replace(DOG, text="电话0539-7654321", reply="已联系13800000000，可拨0539-7000000"))
    assert (letter.text, letter.reply) == ("电话" + "*" * 12, "已联系***********，可拨0539-7000000")


LONG_STORY = "我今年三月在市医院做完手术以后一直在家休养，家里只有我和一只养了八年的金毛犬"


@pytest.mark.parametrize(
    "change",
    [
        {"reply": DOG.reply + "已联系13800000000。"},
        {"reply": DOG.reply + "请拨0539-7654321。"},
        {"reply": "您好，王小明！" + DOG.reply},
        {"reply": DOG.reply + "车牌鲁Q12345已挪走。"},
        {"text": LONG_STORY, "reply": f"关于“{LONG_STORY}”：{DOG.reply}"},
        {"reply": "已与陈明联系。" + DOG.reply},
        {"title": "张女士的养犬登记证"},
        {"reply": DOG.reply + "刘桂芳名下的犬只已经登记。"},
        {"title": "请问周建平的养犬登记证怎么办理"},
        {"title": "陳麗華的養犬登記證"},
        {"title": "举报邻居无证养犬"},
        {"title": "舉報鄰居無證養犬"},
        {"title": "3號樓501室的狗太吵"},
        {"reply": DOG.reply + "劉桂芳名下的犬只已经登记。"},
    ],
)
def test_what_may_be_personal_is_skipped(change):
    assert publish(replace(DOG, **change)).skipped == {Obstacle.PERSONAL: 1}
    assert not StaffReply.objects.exists()


def test_the_office_s_own_landlines_pass():
    often = [replace(DOG, title=f"养犬{number}", reply=DOG.reply + "电话0539-7654321") for number in range(3)]
    assert publish(*often, replace(BUS, reply=BUS.reply + "电话0539-8120110")).published == 4


def test_a_title_that_is_really_the_letter_is_not_shown():
    publish(replace(DOG, title=LONG_STORY * 2))
    assert StaffReply.objects.get().question == ""


def test_publishing_again_renews_but_revives_nothing():
    publish(DOG, BUS)
    (dismissed,) = add(replace(BUS, title="公交卡"))
    Letter.objects.filter(pk=dismissed.pk).update(dismissed=True)
    withdraw_reply(StaffReply.objects.get(question=BUS.title).pk)
    StaffReply.objects.update(expires_on=timezone.localdate() - timedelta(days=1))
    assert not take_turn(DOG.title)["replies"]
    outcome = publish(DOG, BUS, replace(BUS, title="公交卡"))
    assert (outcome.published, outcome.renewed, outcome.left) == (0, 1, 2)
    assert take_turn(DOG.title)["replies"]
    assert not take_turn(BUS.title)["replies"]


def test_at_most_three_different_replies_show():
    publish(*(replace(DOG, text=f"第{n}封", reply=f"{DOG.reply}第{max(n, 1)}窗口。") for n in range(5)))
    texts = [each["text"] for each in take_turn(DOG.title)["replies"]]
    assert len(texts) == len(set(texts)) == 3


def test_an_edit_keeps_the_date_and_a_deletion_reaches_old_conversations():
    publish(DOG)
    token, reply = take_turn(DOG.title)["conversation"], StaffReply.objects.get()
    publish_reply(DOG.title, "到政务大厅办理。", author=None, replacing=reply)
    (shown,) = history(token)[0]["reply"]["replies"]
    assert (shown["text"], shown["mark"], shown["date"]) == ("到政务大厅办理。", None, "2015-03-02")
    delete_letters([reply.letter_id])
    assert history(token)[0]["reply"]["status"] == take_turn(DOG.title)["status"] == "none"


def test_a_name_is_not_renewed_unread():
    named, reworded = add(*(replace(each, reply=each.reply + "刘桂芳已办好。") for each in (DOG, BUS)))
    for letter, text in (named, named.reply), (reworded, BUS.reply):
        soon = timezone.localdate() + timedelta(days=1)
        publish_reply(letter.title, text, author=None, expires_on=soon, replacing=draft_of(letter))
    assert publish_letters([named.pk, reworded.pk], None).renewed == 1
    assert StaffReply.objects.get(expires_on=soon).letter == named


@pytest.mark.parametrize(("title", "text"), [("护照丢失了怎么补办", ""), ("咨询", "护照丢失了怎么补办")])
def test_a_reply_published_in_bulk_is_not_lent_to_another_service(monkeypatch, title, text):
    reply = "丢失后请带本人身份证和照片，到政务大厅窗口申请补办，七个工作日办结。"
    publish(replace(DOG, title=title, text=text, reply=reply))
    assert take_turn("护照丢失怎么补办")["replies"]
    # However sure the retriever is.
    monkeypatch.setattr(Indexed, "search", lambda self, question, limit: self.suggest(question, limit))
    assert published.ranking.current().search("驾照丢失了怎么补办", 1)
    assert not take_turn("驾照丢失了怎么补办")["replies"]


def test_what_is_done_to_a_whole_file_is_in_the_audit_log(admin_client):
    batch = add(DOG, replace(BUS, reply=BUS.reply + "刘桂芳已办好。"))[0].batch
    for action in "publish", "withdraw", "delete":
        assert admin_client.post(f"/admin/letters/batch/{batch.pk}/{action}/").status_code == 302
    page = admin_client.get("/admin/guides/auditentry/?q=来信.xlsx").text
    assert "来信.xlsx · 来信 2 · 新发布 1 · 未通过检查 1" in page
    assert list(AuditEntry.objects.filter(detail="来信.xlsx").values_list("who", "action")) == [
        ("admin", action) for action in ("drop_letters", "hide_letters", "show_letters")
    ]
