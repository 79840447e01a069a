"""The desk before any training."""

import io

import docx
import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chatbot.desk.routing.examples import latest_examples
from chatbot.desk.routing.models import MAX_DUTY_CHARACTERS, Duty, Policy
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides import roles

QUEUE, DUTIES, POLICY = "/admin/routing/decision/", "/admin/routing/duty/", "/admin/routing/policy/"


def choices(client, ticket):
    return client.get(f"{QUEUE}{ticket.pk}/choices/").context["choices"]


def test_the_pages_appear_with_the_second_department(admin_client, ticket):
    Department.objects.create(name="公安局")
    page = f"/admin/tickets/ticket/{ticket('路灯不亮').pk}/"
    assert "/admin/routing/" not in admin_client.get(page).text
    assert admin_client.get(QUEUE).url == "/admin/"
    Department.objects.create(name="建设局")
    shown = admin_client.get(page).text
    assert all(part in shown for part in (QUEUE, DUTIES, POLICY, "/choices/"))
    Ticket.objects.update(state=Ticket.State.ANSWERED)
    assert "/choices/" not in admin_client.get(page).text


@pytest.mark.parametrize(
    ("role", "allowed"),
    [(roles.STAFF, [QUEUE]), (roles.EDITOR, [QUEUE, DUTIES]), (roles.PUBLISHER, [QUEUE, DUTIES, POLICY])],
)
def test_each_page_takes_its_permission(client, sign_in, departments, role, allowed):
    sign_in(role)
    assert [page for page in (QUEUE, DUTIES, POLICY) if client.get(page).status_code == 200] == allowed
    client.post(POLICY, {"precision": 90})
    assert Policy.current().precision == (90 if POLICY in allowed else 0)
    assert (client.get(f"{POLICY}graph/").status_code == 200) == (POLICY in allowed)


def test_a_duty_text_counts_at_once_and_stays_text(admin_client, departments, ticket):
    asked = ticket("门口的路灯坏了没人修")
    assert choices(admin_client, asked) == []
    text = "（一）负责公园绿化。\r\n（二）负责<b>路灯</b>维修，路灯坏了及时修复；"
    admin_client.post(f"{DUTIES}{departments['建设局'].pk}/", {"text": text})
    [choice] = choices(admin_client, asked)
    assert (choice.name, choice.duty) == ("建设局", "负责<b>路灯</b>维修，路灯坏了及时修复；")
    assert "<b>" not in admin_client.get(f"{QUEUE}{asked.pk}/choices/").text
    admin_client.post(f"{DUTIES}{departments['建设局'].pk}/", {"text": ""})
    assert choices(admin_client, asked) == []


def test_a_sample_is_marked_until_it_is_changed(admin_client, departments):
    page = f"{DUTIES}{departments['公安局'].pk}/"
    text = admin_client.get(page, {"sample": "公安局"}).context["form"]["text"].value()
    admin_client.post(page, {"text": text.replace("\n", "\r\n")})
    assert Duty.objects.get().sample
    admin_client.post(page, {"text": text + "负责禁毒工作。"})
    assert not Duty.objects.get().sample


def test_a_file_only_fills_the_box_and_a_bad_one_loses_nothing(admin_client, departments):
    duty = Duty.objects.create(department=departments["教育局"], text="负责招生入学。")
    page = f"{DUTIES}{duty.department_id}/"

    def upload(name, data):
        return admin_client.post(page, {"upload": 1, "file": SimpleUploadedFile(name, data)}).context

    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("负责教师资格认定。")
    document.save(saved)
    assert upload("三定.docx", saved.getvalue())["form"]["text"].value() == "负责教师资格认定。"
    assert upload("三定.txt", "负责学籍管理。".encode("gbk"))["form"]["text"].value() == "负责学籍管理。"
    for name, data in [("三定.docx", saved.getvalue()[:300]), ("图.png", b"\x89PNG..")]:
        shown = upload(name, data)
        assert shown["upload"].errors and shown["form"]["text"].value() == duty.text
    for text in ("职" * (MAX_DUTY_CHARACTERS + 1), "无"):
        assert admin_client.post(page, {"text": text}).context["form"].errors
    assert Duty.objects.get().text == duty.text


def test_an_assignment_guides_the_next_ticket_and_a_reassignment_takes_its_place(
    client, sign_in, departments, ticket
):
    sign_in()
    first, second = ticket("公交车经常脱班"), ticket("12路公交车又脱班了")
    seen = ""
    for name in ("建设局", "交通局"):
        client.post(f"{QUEUE}{first.pk}/choose/", {"department": departments[name].pk, "seen": seen})
        [choice] = choices(client, second)
        assert (choice.name, [each.ticket for each in choice.precedents]) == (name, [first.pk])
        seen = departments[name].pk
    assert [example.department for example in latest_examples(9)] == [seen]
    assert choices(client, first) == []
    first.delete()
    assert choices(client, second) == []


def test_a_stale_page_does_not_undo_a_colleague(admin_client, departments, ticket):
    taken = ticket("路灯不亮", department=departments["建设局"])
    for department in (departments["公安局"].pk, 999, "x"):
        admin_client.post(f"{QUEUE}{taken.pk}/choose/", {"department": department, "seen": ""})
    taken.refresh_from_db()
    assert taken.department == departments["建设局"]
    gone = admin_client.post(f"{QUEUE}999/choose/", {"department": taken.department_id}, follow=True)
    assert "已删除" in gone.text


def test_letters_are_shown_only_to_those_who_may_read_them(client, sign_in, letters, ticket):
    user, asked = sign_in(), ticket("身份证丢了怎么补办")
    assert choices(client, asked)[0].precedents
    user.groups.clear()
    user.user_permissions.add(Permission.objects.get(codename="change_ticket"))
    assert ((first := choices(client, asked)[0]).name, first.precedents) == ("公安局", [])


def test_query_counts_do_not_grow(admin_client, departments, ticket):
    def queries():
        with CaptureQueriesContext(connection) as run:
            for page in (QUEUE, DUTIES, POLICY):
                admin_client.get(page)
        return len(run)

    ticket("路灯不亮")
    queries()
    before = queries()
    for number in range(5):
        Duty.objects.create(department=Department.objects.create(name=f"{number}局"), text="负责路灯维修。")
        ticket("路灯不亮")
    assert queries() == before
