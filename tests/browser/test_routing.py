import pytest
from playwright.sync_api import expect

from chatbot.desk.routing.advising import ROUTER
from chatbot.desk.tickets.models import Department, Ticket


@pytest.mark.parametrize("screen", ["desktop"])
def test_a_duty_text_is_uploaded_and_one_key_assigns(page, admin_client, site, check_axe):
    ROUTER.forget()
    works, _ = (Department.objects.create(name=name) for name in ("建设局", "公安局"))
    questions = ("想给孩子落户", "门口的路灯坏了，请维修", "路灯又坏了")
    skipped, first, second = (Ticket.objects.create(key=each, question=each) for each in questions)
    page.context.add_cookies(
        [{"name": "sessionid", "value": admin_client.cookies["sessionid"].value, "url": site}]
    )
    page.goto(f"/admin/routing/duty/{works.pk}/")
    duties = {"name": "三定.txt", "mimeType": "text/plain", "buffer": "负责路灯维修。".encode()}
    page.set_input_files("[type=file]", duties)
    page.get_by_role("button", name="读入下面的文本框").click()
    page.get_by_role("button", name="保存职责").click()

    page.get_by_role("link", name="留言分派").last.click()
    expect(page.get_by_text("暂无依据")).to_be_visible()
    page.keyboard.press("s")
    expect(page.locator(".departments")).to_contain_text("负责路灯维修。")
    check_axe()
    page.keyboard.press("1")
    expect(page.locator(".said")).to_contain_text(second.question)

    page.goto(f"/admin/tickets/ticket/{second.pk}/")
    expect(page.locator(".departments")).to_contain_text(first.question)
    page.locator("#id_text").press("1")
    expect(page.locator("#id_text")).to_have_value("1")
    assert dict(Ticket.objects.values_list("pk", "department")) == {
        skipped.pk: None,
        first.pk: works.pk,
        second.pk: None,
    }
