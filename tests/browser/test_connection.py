import pytest
from playwright.sync_api import expect

from chatbot.chat.models import Turn
from tests.browser.chat_page import LOST_ID

on_a_phone = pytest.mark.parametrize("screen", ["phone"])


def http_asks(page):
    sent = []
    page.on("request", lambda request: "/ask" in request.url and sent.append(request))
    return sent


def lose_replies(page, lost, *, hang_up):
    """Messages reach the server over the socket, and its replies go no further than `lost`."""

    def relay(socket):
        def swallow(frame):
            lost.append(frame)
            if hang_up:
                socket.close()

        socket.connect_to_server().on_message(swallow)

    page.route_web_socket("**/ws/chat*", relay)


def test_a_reload_keeps_turns_subject_and_draft(sample_guide, chat, page):
    over_http = http_asks(page)
    chat.open()
    chat.ask(f"{LOST_ID}，电话13800138000")
    assert not over_http
    chat.field.fill("那要多久")
    page.reload()

    expect(chat.questions).to_have_text([f"您问：{LOST_ID}，电话***********"])
    chat.field.press("Enter")
    expect(chat.cards.locator("h2")).to_have_text(["居民身份证丢失补领"] * 2)
    assert Turn.objects.count() == 2


@on_a_phone
def test_a_socket_that_drops_before_the_reply_repeats_nothing(sample_guide, chat, page):
    lost = []
    lose_replies(page, lost, hang_up=True)
    chat.open()
    chat.ask(LOST_ID)

    expect(chat.cards).to_have_count(1)
    assert len(lost) == Turn.objects.count() == 1


@on_a_phone
def test_a_reload_before_the_reply_repeats_nothing(sample_guide, chat, page):
    lost = []
    lose_replies(page, lost, hang_up=False)
    page.clock.install()
    chat.open()
    chat.send(LOST_ID)
    for _ in range(100):
        if not lost:
            page.wait_for_timeout(50)
    assert lost
    page.reload()

    # If the new socket was in time for the resend, it is silent too, and the page gives up on it.
    while page.locator(".waiting").count():
        page.clock.fast_forward(1000)
    expect(chat.cards).to_have_count(1)
    expect(chat.questions).to_have_count(1)
    assert Turn.objects.count() == 1


@on_a_phone
def test_without_sockets_http_serves_and_questions_outlast_an_outage(sample_guide, chat, page):
    page.route_web_socket("**/ws/chat*", lambda socket: socket.close())
    chat.open()
    expect(chat.ask("居住证签注收费吗").locator("h2")).to_have_text("居住证签注")

    page.context.set_offline(True)
    chat.send(LOST_ID)
    chat.send("那要多久")
    expect(page.locator(".delayed")).to_contain_text("问题已保留")
    page.context.set_offline(False)

    expect(chat.cards.locator("h2")).to_have_text(["居住证签注", "居民身份证丢失补领", "居民身份证丢失补领"])
    assert Turn.objects.count() == 3


@on_a_phone
@pytest.mark.parametrize("sockets", [True, False])
def test_a_question_turned_away_as_busy_is_kept_and_sent_again(sample_guide, chat, page, settings, sockets):
    if not sockets:
        page.route_web_socket("**/ws/chat*", lambda socket: socket.close())
    chat.open()
    settings.MAX_WAITING = 0
    chat.send(LOST_ID)
    expect(page.locator(".delayed")).to_contain_text("咨询的人较多")
    assert not Turn.objects.exists()

    settings.MAX_WAITING = 1
    expect(chat.cards).to_have_count(1)
    assert Turn.objects.count() == 1
