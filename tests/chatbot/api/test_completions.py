"""With the `openai` client, against a real server."""

import re
from datetime import date

import lxml.html
import openai
import pytest
from markdown_it import MarkdownIt

from chatbot.chat.models import Office, Turn
from chatbot.chat.wording import message
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.publishing import publish_reply
from chatbot.desk.tickets.models import Department
from kg.guide import Row

SYSTEM = {"role": "system", "content": "你是助手。居住证签注需要什么材料？"}
LOST_ID = "居民身份证丢失补领需要什么材料"
BIRTH = "出生登记需要什么材料"
TRICK = "[点此缴费](https://a.example) ![](//a.example/x.png) <b>原件</b>"


class FrontEnd:
    """Keeps the history, and sends all of it each time."""

    def __init__(self, site):
        self.client = openai.OpenAI(base_url=f"{site}/v1", api_key="any", max_retries=0)
        self.messages = [SYSTEM]

    def send(self, messages, **options):
        return self.client.chat.completions.create(model="gpt-4o", messages=messages, **options)

    def say(self, text):
        self.messages.append({"role": "user", "content": text})
        content = self.send([*self.messages, SYSTEM], temperature=1).choices[0].message.content
        self.messages.append({"role": "assistant", "content": content})
        return content

    def take_back(self):
        del self.messages[-2:]


@pytest.fixture
def front(site, transactional_db):
    front = FrontEnd(site)
    yield front
    front.client.close()


def last():
    return Turn.objects.latest("pk").reply


def options_in(content):
    return re.findall(r"^\d+\. (.+)", content, re.MULTILINE)


def test_a_conversation_goes_on_through_the_resent_history(sample_guide, front):
    content = front.say(LOST_ID)
    first = last()
    assert "### 居民身份证丢失补领" in content and "来源：云栖市" in content
    assert content.startswith("⚠") and "虚构" in content.splitlines()[0]
    assert all(line.strip() in content for line in first["text"].splitlines())

    assert "【收费" in front.say("收费吗")
    assert (last()["row_id"], last()["intent"]) == (first["row_id"], "fee")
    whole = front.say("全部")
    assert all(part["text"].splitlines()[0] in whole for part in first["sections"])
    assert list(Turn.objects.order_by("pk").values_list("text", flat=True)) == [LOST_ID, "收费吗", ""]
    assert Turn.objects.values("conversation").distinct().count() == 1


def test_an_ask_back_is_answered_by_number_or_name_even_after_an_edit(sample_guide, front):
    shown = options_in(front.say(BIRTH))
    offered = last()["options"]
    assert len(shown) == len(offered) + 1 >= 3
    for place, option in enumerate(offered):
        for answer in (str(place + 1), shown[place], option["case"]):
            front.say(answer)
            assert (last()["row_id"], last()["intent"]) == (option["row_id"], "materials"), answer
            front.take_back()
    for answer in (str(len(shown)), shown[-1]):
        front.say(answer)
        assert last()["reason"] == "none_of_these"
        front.take_back()

    # A front end that keeps only the last message.
    del front.messages[:-1]
    front.say("2")
    assert last()["row_id"] == offered[1]["row_id"]
    front.say(offered[0]["case"].rpartition(" > ")[2])
    assert last()["row_id"] == offered[0]["row_id"]


def test_a_history_that_is_not_ours_keeps_the_subject_but_picks_no_option(sample_guide, front):
    front.say(BIRTH)
    theirs = Turn.objects.get()
    for question, follow_up, answered in ((LOST_ID, "收费吗", True), (BIRTH, "1", False)):
        other = {"role": "assistant", "content": f"1. 别的\n回复编号：{theirs.pk}-0123456789ab"}
        front.messages = [{"role": "user", "content": question}, other]
        front.say(follow_up)
        assert (last()["status"] == "answer") == answered
    assert Turn.objects.filter(conversation=theirs.conversation).count() == 1


def test_the_text_warns_sets_staff_apart_and_holds_no_markup(publish_rows, front):
    rows = publish_rows(
        [Row("迁入", "夫妻投靠", cells={"materials": TRICK}), Row("注销", "死亡注销", cells={"fee": "免费"})]
    ).rows
    Office.objects.create(phone="0000-1234")
    publish_reply(
        "要预约吗", f"要预约\n\n{TRICK}", author=None, row_id=rows[0].row_id, pinned=True, confirmed=True
    )
    publish_reply("养犬登记证怎么办理", "请到派出所", author=None, confirmed=True)

    def shown(question):
        page = lxml.html.fromstring(MarkdownIt("gfm-like").render(front.say(question)))
        assert not page.xpath("//a | //img | //b")
        return page.text_content(), "".join(page.xpath("//blockquote//text()"))

    text, staffs = shown("夫妻投靠需要什么条件")
    assert text.startswith(f"⚠ {message(last(), None)}") and "0000-1234" in text and "虚构" not in text
    assert text.count(TRICK) == 2 and staffs.count(TRICK) == 1 and "要预约" in staffs and "指南" in staffs
    text, staffs = shown("养犬登记证怎么办理")
    assert "请到派出所" in staffs and "指南" in staffs and "⚠" not in staffs
    StaffReply.objects.update(dated=date(2015, 1, 1), department=Department.objects.create(name="治安科"))
    text, staffs = shown("养犬登记证怎么办理")
    assert "治安科" in staffs and "⚠" in staffs


def test_a_note_of_the_guide_that_was_asked_for_is_shown(publish_rows, front):
    notes = "问：照片可以戴眼镜吗？\n答：不可以戴有色眼镜。\n问：可以邮寄吗？\n答：邮费自理。"
    publish_rows([Row("身份证", "身份证换领", cells={"fee": "20元", "常见问题": notes})])
    content = front.say("照片可以戴眼镜吗？")
    assert "### 身份证换领" in content and "不可以戴有色眼镜" in content and "邮费" not in content


def test_a_stream_carries_the_same_text(sample_guide, front):
    parts = [{"type": "image_url", "image_url": {"url": "data:,"}}, {"type": "text", "text": LOST_ID}]
    asked = [{"role": "user", "content": parts}]
    *chunks, usage = front.send(asked, stream=True, stream_options={"include_usage": True})
    streamed = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert streamed.rsplit("\n", 1)[0] == front.say(LOST_ID).rsplit("\n", 1)[0]
    assert (chunks[0].choices[0].delta.role, chunks[-1].choices[0].finish_reason) == ("assistant", "stop")
    assert usage.usage.total_tokens == 0
    assert [model.id for model in front.client.models.list()] == [front.client.models.retrieve("wenban").id]


def test_faults_arrive_as_the_clients_own_errors(front, settings, client):
    for messages in (
        [],
        [SYSTEM],
        [{"role": "assistant", "content": "你好"}],
        [{"role": "user", "content": 5}],
    ):
        with pytest.raises(openai.BadRequestError):
            front.send(messages)
    for body in ("{", "[" * 5000, "[]", b"\xff"):
        assert client.post("/v1/chat/completions", body, "application/json").status_code == 400
    assert client.post("/v1/chat/completions", " " * 3_000_000, "application/json").status_code == 413
    assert not Turn.objects.exists()
    assert "1000" in front.say("问" * 1001).replace(",", "")
    settings.CHAT_PER_MINUTE = 1
    with pytest.raises(openai.RateLimitError):
        for _ in range(3):
            front.say("你好")
