import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import LOST_ID

pytestmark = pytest.mark.parametrize("screen", ["desktop"])


def test_a_token_made_in_the_admin_works_on_the_api_page(page, admin_user):
    page.goto("/admin/security/apitoken/")
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill("password")
    page.get_by_role("button", name="登录").click()
    page.get_by_label("使用方").fill("门户网站")
    page.get_by_label("代表的账号").select_option(label="admin")
    page.get_by_role("button", name="生成令牌").click()
    secret = page.get_by_label("新令牌").input_value()

    page.get_by_role("link", name="接口文档").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(secret)
    page.locator(".auth-container button[type=submit]").click()
    page.locator(".btn-done").click()
    page.get_by_text("List Live Guides").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"guides": []')


def test_a_citizen_who_asks_too_fast_is_told_to_wait(sample_guide, chat, settings, monkeypatch):
    monkeypatch.setattr("chatbot.security.counters.time", lambda: 0)
    settings.CHAT_PER_MINUTE = 1
    chat.open()
    chat.ask(LOST_ID)
    expect(chat.ask("收费吗")).to_have_text("提问太频繁了，请等一分钟再问。")
    monkeypatch.setattr("chatbot.security.counters.time", lambda: 60)
    expect(chat.ask("收费吗")).to_contain_text("居民身份证丢失补领")
