import pytest
from playwright.sync_api import expect

from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn
from tests.chatbot.explorer.office import BIRTH_FEE, MARKUP, ROWS, merge
from tests.chatbot.guides.office import FEE_QUESTION, NAME, saying

pytestmark = pytest.mark.parametrize("screen", ["desktop"])
# Cytoscape keeps its instance on the container.
CY = "document.getElementById('canvas')._cyreg.cy"


@pytest.fixture(autouse=True)
def signed_in(page, site, admin_client):
    page.context.add_cookies([{"name": "sessionid", "value": admin_client.session.session_key, "url": site}])


def drawn(page):
    expect(page.locator("#explorer")).to_have_attribute("aria-busy", "false")
    return set(page.evaluate(f"{CY}.nodes(':visible').map(node => node.data('node').caption)"))


def click_node(page, caption):
    find = (
        f"caption => {CY}.nodes().filter(node => node.data('node').caption === caption)[0].renderedPosition()"
    )
    page.locator("#canvas").click(position=page.evaluate(find, caption))
    expect(page.locator("#caption")).to_have_text(caption)


def look_up(page, mode, text):
    page.get_by_label(mode).check()
    page.locator("#ask [name=text]").fill(text)
    page.keyboard.press("Enter")


def test_an_admin_searches_expands_filters_and_traces(publish_rows, page, check_axe):
    publish_rows(ROWS, NAME)
    page.goto("/admin/")
    page.get_by_role("link", name="知识图谱").click()
    expect(page.locator("#types")).to_contain_text("事项 28")

    look_up(page, "搜索节点", "婚生")
    expect(page.locator("#caption")).to_have_text("婚生子女")
    assert {"出生登记", "户口本", "出生医学证明", MARKUP} <= drawn(page)
    click_node(page, MARKUP)
    assert not page.locator("#explorer img").count()
    click_node(page, "婚生子女")
    click_node(page, "出生登记")
    page.locator("#types").get_by_label("答案").uncheck()
    assert drawn(page) == {"户口", "出生登记", "婚生子女", "户口本", "出生医学证明"}
    page.locator("#types").get_by_label("答案").check()
    assert {"派出所", "不收费"} <= drawn(page)
    check_axe()

    look_up(page, "搜索节点", "营业执照")
    page.locator("#types").get_by_label("答案").uncheck()
    expect(page.locator("#entries li")).to_have_count(1)
    page.locator("#entries button").click()
    for shown in (10, 20):
        page.locator("#branches").get_by_role("button", name=f"{shown}/25").click()
    expect(page.locator("#branches .node")).to_have_count(25)
    assert len(drawn(page)) == 26
    page.locator("#types").get_by_label("答案").check()

    page.get_by_role("button", name="哪些事项需要它").click()
    expect(page.locator("#summary")).to_contain_text("25 个条目")
    page.locator("#more").click()
    expect(page.locator("#entries li")).to_have_count(25)
    merge("户口本", "居民户口簿")
    look_up(page, "按材料查事项", "户口本")
    expect(page.locator("#summary")).to_contain_text("3 个条目")
    assert drawn(page) == {"户口本", "居民户口簿", "婚生子女", "旧版迁移", "居民身份证丢失补领"}

    page.route("**/path/*", lambda route: route.abort(), times=1)
    look_up(page, "答案路径", BIRTH_FEE)
    expect(page.locator("#fault")).to_contain_text("重试")
    page.keyboard.press("Enter")
    expect(page.locator("#entries")).to_contain_text("沿用“出生登记”")
    page.reload()
    assert drawn(page) == {BIRTH_FEE, "户口", "出生登记", "婚生子女", "不收费"}


def test_the_review_queue_leads_to_the_path_in_the_release_that_answered(publish_rows, page, settings):
    publish_rows(ROWS[:2], NAME)
    settings.REVIEW_SAMPLE = 1
    take_turn(FEE_QUESTION)
    publish_rows([saying(ROWS[0], fee="20元"), ROWS[1]], NAME)
    page.goto("/admin/review/")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="在图谱中看路径").click()
    expect(opened.value.locator(".note").first).to_contain_text(f"版本 #{Turn.objects.get().release}")
    assert drawn(opened.value) == {FEE_QUESTION, "身份证", "居民身份证丢失补领", "40元"}
