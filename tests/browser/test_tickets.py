import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from chatbot.desk.replies import shelf
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.guides import roles
from kg.guide import Row
from tests.browser.chat_page import LOST_ID

QUESTION = "养犬登记证怎么办理"
ANSWER = "请到辖区派出所办理，<b>带上</b>犬只免疫证明。"
desktop = pytest.mark.parametrize("screen", ["desktop"])


@pytest.fixture
def desk(new_context, site, client, django_user_model):
    """A member of staff, signed in, in a browser of their own."""
    clerk = django_user_model.objects.create_user("小王", is_staff=True)
    clerk.groups.add(Group.objects.get(name=roles.STAFF))
    client.force_login(clerk)
    context = new_context()
    context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site}])
    yield context.new_page()
    shelf.forget()


def leave(chat, question=QUESTION):
    chat.ask(question).get_by_role("button", name="给工作人员留言").click()
    chat.button("提交留言").click()
    expect(chat.page.locator(".ticket")).to_contain_text("待答复")


def reply(desk, words=ANSWER):
    desk.goto(f"/admin/tickets/ticket/{Ticket.objects.get().pk}/")
    desk.get_by_label("答复内容").fill(words)
    desk.get_by_role("button", name="发送答复").click()


def test_a_ticket_is_answered_live_followed_up_and_reused(sample_guide, chat, page, desk, check_axe):
    Department.objects.create(name="治安大队")
    chat.open()
    chat.ask(QUESTION).get_by_role("button", name="给工作人员留言").click()
    expect(page.get_by_label("您想问什么")).to_have_value(QUESTION)
    page.get_by_label("联系电话").fill("138 0000 0000")
    chat.button("提交留言").click()
    expect(page.get_by_role("dialog")).to_contain_text("请勾选同意")
    check_axe()
    page.get_by_label("我同意").check()
    chat.button("提交留言").click()
    ticket = page.locator(".ticket")
    link = ticket.get_by_label("留言链接").input_value()
    ticket.get_by_label("补充情况").fill("周六能办吗")

    desk.goto("/admin/")
    desk.locator("a[href='/admin/tickets/ticket/']").first.click()
    desk.get_by_role("link", name=QUESTION).click()
    expect(desk.get_by_text("13800000000")).to_be_visible()
    desk.get_by_label("承办部门").select_option(label="治安大队")
    desk.get_by_role("button", name="保存分派").click()
    reply(desk)
    expect(ticket.locator(".said.staff")).to_contain_text(ANSWER)
    expect(chat.button("点此查看")).to_be_visible()
    check_axe()
    assert not chat.overflows()

    chat.button("提交补充").click()
    expect(ticket).to_contain_text("待答复")
    page.reload()
    expect(ticket.locator(".said")).to_have_count(3)
    chat.button("新对话").click()
    expect(page.locator("#my-tickets .state")).to_have_text("待答复")
    page.locator("#my-tickets").get_by_role("link", name=QUESTION).click()
    expect(page).to_have_url(link)
    expect(ticket).to_contain_text("周六能办吗")
    desk.reload()
    desk.get_by_role("button", name="已电话答复").click()
    expect(ticket).to_contain_text("已电话答复")
    assert "13800000000" not in page.content()

    desk.get_by_role("link", name="发布为通用答复").click()
    desk.get_by_role("button", name="向所有群众发布").click()
    expect(desk.get_by_text("已发布，")).to_be_visible()
    chat.open()
    expect(chat.ask("请问养犬登记证在哪里办").locator(".staff-words")).to_contain_text(ANSWER)


@desktop
def test_a_reply_to_a_card_becomes_its_note(sample_guide, chat, page, desk, check_axe):
    chat.open()
    leave(chat, LOST_ID)
    reply(desk, "李先生您好，照片可以现场拍。")
    desk.get_by_role("link", name="发布为通用答复").click()
    desk.get_by_role("button", name="向所有群众发布").click()
    expect(desk.get_by_role("alert").filter(has_text="个人信息")).to_contain_text("李先生")
    desk.locator("#id_text").fill("照片可以现场拍。")
    desk.get_by_role("button", name="向所有群众发布").click()
    expect(desk.get_by_text("已发布，")).to_be_visible()
    page.reload()
    expect(chat.cards.locator(".staff-words")).to_contain_text("非指南原文")
    check_axe()
    chat.button("删除留言").click()
    chat.button("确认删除").click()
    expect(page.locator(".ticket")).to_have_text("留言已删除。")
    assert not Ticket.objects.exists()


@desktop
def test_a_warning_offers_a_ticket_beside_the_phone(publish_rows, chat, page):
    publish_rows([Row("户口注销", "死亡注销", cells={"materials": "死亡证明", "phone": "0539-8120110"})])
    chat.open()
    chat.ask("死亡注销可以代办吗").locator(".caution").get_by_role("button", name="给工作人员留言").click()
    chat.button("提交留言").click()
    expect(page.locator(".ticket")).to_contain_text("死亡注销可以代办吗")
    assert Ticket.objects.get().row_id


@desktop
def test_a_reply_arrives_where_sockets_are_blocked(sample_guide, chat, page, desk):
    page.add_init_script("window.WebSocket = undefined")
    chat.open()
    leave(chat)
    reply(desk)
    expect(page.locator(".said.staff")).to_contain_text(ANSWER, timeout=8000)


@desktop
def test_a_kiosk_keeps_neither_link_nor_draft_for_the_next_visitor(sample_guide, chat, page):
    page.clock.install()
    chat.open("/?kiosk")
    leave(chat)
    expect(page.get_by_role("img", name="留言的二维码")).to_be_visible()
    chat.ask("转人工").get_by_role("button", name="给工作人员留言").click()
    page.get_by_label("联系电话").fill("13800000000")

    page.clock.fast_forward(91_000)
    expect(page.locator(".ticket")).to_have_count(0)
    expect(page.locator("#leaving-phone")).to_have_value("")
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")
    assert Ticket.objects.get().key not in stored + page.content()
