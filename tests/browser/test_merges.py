import pytest
from playwright.sync_api import expect

from chatbot.fusion import surveys
from chatbot.fusion.merges import material_merges
from chatbot.guides import roles
from tests.chatbot.fusion.test_deciding import ROWS, TWIN
from tests.chatbot.guides.office import NAME, Admin


@pytest.mark.parametrize("screen", ["desktop"])
def test_an_admin_merges_and_undoes_while_citizens_read_the_guides_own_words(
    page, site, publish_rows, check_axe, monkeypatch
):
    monkeypatch.setattr(surveys, "FEW_ROWS", 0)
    publish_rows(ROWS, NAME)
    cookies = Admin("张编辑", roles.EDITOR).client.cookies
    page.context.add_cookies(
        [{"name": name, "value": each.value, "url": site} for name, each in cookies.items()]
    )
    page.goto("/admin/")
    page.get_by_role("link", name="合并重复项").click()
    expect(page.get_by_text("内容不一致")).to_be_visible()
    check_axe()

    page.locator(".guides li", has_text="反向合并").first.get_by_role(
        "button", name="合并", exact=True
    ).click()
    expect(page.get_by_text("指南原文保持不变")).to_be_visible()
    assert material_merges() == {"户口簿": "居民户口簿"}
    reply = page.request.post("/api/v1/ask", data={"text": f"{TWIN.item}需要什么材料"}).json()
    assert reply["text"] == "户口本"

    page.get_by_role("button", name="只保留这一条").first.click()
    page.get_by_role("link", name="已处理").click()
    expect(page.get_by_text("已合并，尚未发布")).to_be_visible()
    page.get_by_role("button", name="撤销").last.click()
    expect(page.get_by_text("由 张编辑 撤销")).to_be_visible()
    assert material_merges() == {}
