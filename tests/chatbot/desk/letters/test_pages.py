from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chatbot.chat.service import take_turn
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.letters.publishing import publish_letters
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides import roles
from tests.chatbot.desk.letters.post import BUS, DOG, add

FILES, LETTERS = "/admin/letters/batch/", "/admin/letters/letter/"


def upload(client, date):
    text = f"标题,答复,日期\n{DOG.title},{DOG.reply},{date}"
    return client.post(FILES, {"file": SimpleUploadedFile("来信.csv", text.encode())}, follow=True).text


def test_a_file_is_uploaded_published_withdrawn_and_deleted(as_role):
    publisher = as_role(roles.PUBLISHER)
    assert "第 2 行" in upload(publisher, "昨天")
    assert "新增 1 封" in upload(publisher, "2015-03-02")
    batch = f"{FILES}{Batch.objects.get().pk}/"
    assert "共 1 封，1 封展示中" in publisher.post(f"{batch}publish/", follow=True).text
    assert take_turn(DOG.title)["replies"]
    publisher.post(f"{batch}withdraw/")
    assert not take_turn(DOG.title)["replies"]
    publisher.post(f"{batch}delete/")
    assert not (Batch.objects.exists() or Letter.objects.exists() or StaffReply.objects.exists())


def test_only_editors_delete_and_only_publishers_publish_unread(as_role):
    (dog, bus), staff, editor = add(DOG, BUS), as_role(roles.STAFF), as_role(roles.EDITOR)
    for address in (FILES, f"{FILES}{dog.batch_id}/delete/", f"{LETTERS}{dog.pk}/delete/"):
        assert staff.post(address).status_code == 403
    assert editor.post(f"{FILES}{dog.batch_id}/publish/").status_code == 403
    assert editor.get(f"{LETTERS}{dog.pk}/delete/").status_code == 405
    editor.post(f"{LETTERS}{dog.pk}/delete/")
    assert list(Letter.objects.all()) == [bus]


def test_publishing_a_letter_leaves_others_with_its_title_alone(as_role):
    (dog, other), staff = add(DOG, replace(DOG, reply="可以。")), as_role(roles.STAFF)
    publish_letters([dog.pk], None)
    address = f"{LETTERS}{other.pk}/publish/"
    assert "请写明规定本身" in staff.get(address).text
    form = {"question": DOG.title, "text": "可以代办。", "pinned": False, "expires_on": timezone.localdate()}
    for _twice in range(2):
        assert staff.post(address, form).status_code == 302
    assert sorted(each["text"] for each in take_turn(DOG.title)["replies"]) == ["可以代办。", DOG.reply]


def test_a_ticket_s_department_goes_with_its_reply(as_role):
    staff, police = as_role(roles.STAFF), Department.objects.create(name="公安局")
    ticket = Ticket.objects.create(key="1", question=DOG.title, department=police)
    message = ticket.messages.create(kind="staff", text=DOG.reply)
    address = f"/admin/tickets/ticket/{ticket.pk}/publish/{message.pk}/"
    form = staff.get(address).context["form"]
    staff.post(address, {field.name: value for field in form if (value := field.value()) is not None})
    assert take_turn(DOG.title)["replies"][0]["department"] == "公安局"


def test_the_lists_are_searched_in_a_fixed_number_of_queries(as_role):
    staff = as_role(roles.STAFF)

    def queries(count):
        letters = add(BUS, *(replace(DOG, title=f"养犬{number}") for number in range(count)))
        publish_letters([letter.pk for letter in letters], None)
        with CaptureQueriesContext(connection) as made:
            for address in (LETTERS, "/admin/replies/staffreply/"):
                assert len(staff.get(address, {"q": "公安局 免疫"}).context["page"]) == count
        return len(made)

    assert queries(2) == queries(12)
