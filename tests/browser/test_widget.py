"""The widget on a page of another site: localhost, where Wenban is at 127.0.0.1."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import Error, expect

from tests.browser.chat_page import LOST_ID
from tests.browser.conftest import CHROMIUM, QUIET, SCREENS

# Like many government pages: in GBK, with styles that reach everything.
PORTAL = """<!doctype html><meta name="viewport" content="width=device-width"><title>市政府</title>
<link rel="stylesheet" href="/site.css"><script src="{site}/widget.js"></script><h1>云栖市人民政府</h1>"""
PORTAL_STYLE = "* { font-size: 30px; color: red } button, iframe { display: none !important }"
BLOCK_COOKIES_AND_STORAGE = {"profile": {"default_content_setting_values": {"cookies": 2}}}


@pytest.fixture
def portal(site):
    class Portal(BaseHTTPRequestHandler):
        def do_GET(self):
            kind, text = ("css", PORTAL_STYLE) if "css" in self.path else ("html", PORTAL.format(site=site))
            self.send_response(200)
            self.send_header("Content-Type", f"text/{kind}; charset=gbk")
            self.send_header(
                "Content-Security-Policy", f"default-src 'self'; script-src {site}; frame-src {site}"
            )
            self.end_headers()
            self.wfile.write(text.encode("gbk"))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Portal) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def test_the_widget_chats_and_takes_a_ticket_without_cookies_or_storage(
    sample_guide, chromium, watch, portal, screen, settings, tmp_path
):
    settings.ALLOWED_ORIGINS = [portal]
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(BLOCK_COOKIES_AND_STORAGE))
    context = chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=CHROMIUM, args=QUIET, **SCREENS[screen]
    )
    page = watch(context, [portal]).new_page()
    page.goto(portal)
    expect(page.locator("iframe")).not_to_have_attribute("src", re.compile("."))
    page.get_by_role("button", name="办事咨询").click()
    chat = page.frame_locator("iframe")

    def ask(text):
        chat.locator("#question").fill(text)
        chat.locator("#question").press("Enter")

    expect(chat.locator("#popular")).to_be_visible()
    with pytest.raises(Error, match="Access is denied"):
        chat.locator("body").evaluate("() => sessionStorage.length")
    ask(LOST_ID)
    page.get_by_role("button", name="收起").click()
    page.get_by_role("button", name="办事咨询").click()
    ask("收费吗")
    expect(chat.locator(".card h2")).to_contain_text(["居民身份证丢失补领"] * 2)
    expect(chat.locator(".asked .cell").last).to_be_in_viewport()
    ask("养犬登记证怎么办理")
    expect(chat.locator(".reply").nth(2).locator(".office")).to_be_visible()
    chat.get_by_role("button", name="给工作人员留言").last.click()
    chat.get_by_role("button", name="提交留言").click()
    expect(chat.locator(".ticket")).to_contain_text("待答复")
    assert context.cookies() == []


def test_another_site_gets_no_button_and_cannot_frame_the_chat(chromium, watch, site, portal, settings):
    settings.ALLOWED_ORIGINS = ["https://www.example.gov.cn"]
    page = watch(chromium.new_context(), [portal]).new_page()
    with page.expect_console_message(lambda line: "WENBAN_ALLOWED_ORIGINS" in line.text):
        page.goto(portal)
    expect(page.locator("wenban-widget")).to_have_count(0)

    for path in ("/embedded/", "/"):
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.evaluate(
                "src => document.body.append(Object.assign(document.createElement('iframe'), {src}))",
                site + path,
            )
    assert all("frame-ancestors" in fault for fault in watch.faults)
    watch.faults.clear()
