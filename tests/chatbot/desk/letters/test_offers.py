from dataclasses import replace

import pytest

from chatbot.chat.conversations import forget
from chatbot.chat.service import take_turn
from chatbot.desk.letters import suggesting
from chatbot.desk.letters.demand import DemandCounter
from chatbot.desk.letters.models import Demand, Letter
from chatbot.desk.letters.publishing import publish_letters
from chatbot.desk.letters.suggesting import suggestions_for
from chatbot.desk.replies.publishing import publish_reply
from chatbot.desk.replies.ranking import Ranking
from chatbot.desk.review.intake import read_turns
from chatbot.desk.tickets.models import Ticket
from chatbot.guides import roles
from tests.chatbot.desk.letters.post import BUS, DOG, add

pytestmark = pytest.mark.usefixtures("guide")
QUEUE = "/admin/letters/demand/"


def needed():
    read_turns(100)
    DemandCounter().recount()
    return list(Demand.objects.order_by("-weight").values_list("letter", "citizens"))


def test_letters_are_ranked_by_the_citizens_who_missed_them():
    dog, bus, _phoned = add(DOG, BUS, replace(DOG, text="", reply="已电话回复。"))
    token = take_turn("老年公交卡年审")["conversation"]
    take_turn("老年公交卡在哪里年审", token)
    take_turn("养犬登记证在哪办")
    take_turn("今天天气怎么样")
    take_turn("死亡注销需要什么材料")
    Ticket.objects.create(key="1", conversation="other", question="想办养犬登记证")
    assert needed() == [(dog.pk, 2), (bus.pk, 1)]


def test_a_letter_that_only_asks_in_the_same_way_is_not_needed():
    add(DOG, BUS)
    Ticket.objects.create(key="1", conversation="other", question="孩子转学怎么办理")
    assert needed() == []


def test_a_dismissal_passes_the_need_on_and_a_publication_meets_it():
    add(DOG, replace(DOG, text="养狗要登记吗"), replace(DOG, text="新来的"))
    take_turn("养犬登记证在哪办")
    ((first, _),) = needed()
    Letter.objects.filter(pk=first).update(dismissed=True)
    ((second, _),) = needed()
    assert publish_letters([second], None).published == 1
    assert needed() == []


def test_the_queue_follows_a_deleted_chat_and_a_decision_at_once(as_role):
    (dog, _bus), staff = add(DOG, BUS), as_role(roles.STAFF)
    token = take_turn("养犬登记证在哪办")["conversation"]
    needed()
    assert "养犬登记证在哪办" in staff.get(QUEUE).text
    forget(token)
    page = staff.get(QUEUE).text
    assert DOG.title in page
    assert "养犬登记证在哪办" not in page
    staff.post(f"/admin/letters/letter/{dog.pk}/dismiss/")
    assert DOG.title not in staff.get(QUEUE).text
    staff.post(f"/admin/letters/letter/{dog.pk}/dismiss/", {"undo": ""})
    assert DOG.title in staff.get(QUEUE).text
    publish_letters([dog.pk], None)
    assert DOG.title not in staff.get(QUEUE).text


def test_letters_are_indexed_ahead_only_once_a_ticket_is_open(monkeypatch):
    [dog], read = add(DOG), []

    def entries(keys):
        read.extend(keys)
        return suggesting._entries(keys)

    ranking = Ranking(suggesting.ranking._stamp, suggesting._revisions, entries)
    monkeypatch.setattr(suggesting, "ranking", ranking)
    suggesting.index_ahead()
    assert read == []
    ticket = Ticket.objects.create(key="key", question="养犬登记证怎么办理")
    suggesting.index_ahead()
    assert read == [dog.pk]
    assert [each.reply.text for each in suggestions_for(ticket.question)] == [DOG.reply]
    assert read == [dog.pk]


def test_suggestions_hold_letters_and_published_replies_with_the_empty_ones_last():
    add(replace(DOG, text="", reply="已回复。"), DOG, replace(DOG, text="再问一次"), BUS)
    publish_reply("养犬登记证在哪里办", "到政务大厅办理。", author=None)
    *useful, last = [each.before + each.marked + each.after for each in suggestions_for("养犬登记证怎么办理")]
    assert (sorted(useful), last) == (sorted([DOG.reply, "到政务大厅办理。"]), "已回复。")
