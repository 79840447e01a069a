import pytest
from playwright.sync_api import expect

from tests.browser.test_admin import SLOW, press, signed_in, wait_for_preview
from tests.kg.prose.files import notice

__all__ = ["signed_in"]

pytestmark = pytest.mark.parametrize("screen", ["desktop"])

QUESTION = "问：商铺能否办理购房落户？\n答：不能，仅限住宅。\n"
NOTICE = notice("no_section_headings").replace("三、租房", QUESTION + "三、租房")
SELECT = "mark => getSelection().selectAllChildren(mark)"


def test_a_notice_is_checked_beside_its_source_and_its_notes_reach_the_chat(page, chat, check_axe):
    page.goto("/admin/guides/upload/")
    file = {"name": "通告.txt", "mimeType": "text/plain", "buffer": NOTICE.encode()}
    page.locator("[name=file]").set_input_files(file)
    page.locator("[name=target][value='/']").check()
    press(page, "上传")
    expect(page.locator("#source mark.unused").last).to_contain_text("起施行", timeout=SLOW)
    press(page, "核对下一条")

    page.locator("[name=materials]").click()
    expect(page.locator("#source mark.shown")).to_have_text("需提供毕业证书、居民身份证和户口簿。")
    page.locator("#source mark.unused").last.evaluate(SELECT)
    page.locator("[data-add-to=id_legal_basis]").click()
    expect(page.locator("[name=legal_basis]")).to_have_value("本通告自2025年1月1日起施行。")
    for item in ("人才落户", "购房落户", "租房落户"):
        expect(page.locator("[name=item]")).to_have_value(item)
        press(page, "确认这一条")
    expect(page.locator("#source mark.unused").last).not_to_contain_text("起施行")
    press(page, "没有遗漏")
    wait_for_preview(page)
    press(page, "立即发布")
    page.wait_for_url("**/admin/", timeout=SLOW)

    chat.open()
    expect(chat.ask("商铺能否办理购房落户").locator(".passage")).to_contain_text("不能，仅限住宅。")
    check_axe()
