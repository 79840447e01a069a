import pytest
from playwright.sync_api import Expect

from chatbot import graphs
from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn
from chatbot.guides import live
from chatbot.incidents import library
from kg.stores import failover
from tests.chatbot.explorer.office import BIRTH_FEE, MARKUP, ROWS, merge
from tests.chatbot.guides.office import FEE_QUESTION, NAME, saying
from tests.incident_reports import CAMPUS, REPORTS, as_file

pytestmark = pytest.mark.parametrize("screen", ["desktop"])
# A cold Neo4j plans each statement at its first use.
SLOW = 60_000
expect = Expect()
expect.set_options(timeout=SLOW)
# Cytoscape keeps its instance on the container.
CY = "document.getElementById('canvas')._cyreg.cy"


@pytest.fixture(autouse=True)
def signed_in(page, site, admin_client):
    page.set_default_timeout(SLOW)
    page.context.add_cookies([{"name": "sessionid", "value": admin_client.session.session_key, "url": site}])


@pytest.fixture(params=["embedded", pytest.param("neo4j", marks=pytest.mark.services)])
def serve_from_store(request, settings, monkeypatch):
    """Call it with a graph once that is built. On Neo4j, a fall back to the embedded store fails the test."""
    on_neo4j, served = request.param == "neo4j", []
    settings.NEO4J_URL = request.getfixturevalue("neo4j_server").url if on_neo4j else ""
    monkeypatch.setattr(failover, "PATIENCE_SECONDS", SLOW / 1000)
    library._open.cache_clear()

    def serve(store):
        if on_neo4j:
            graphs.mend_copies()
            served.append(store)

    yield serve
    assert [store.uses_first for store in served] == [True] * on_neo4j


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


def test_an_admin_searches_expands_filters_and_traces(serve_from_store, publish_rows, page, check_axe):
    publish_rows(ROWS, NAME)
    serve_from_store(live.engine().knowledge.graph)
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
    expect(page.locator("#entries strong")).to_have_text(["营业执照"])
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


def test_staff_upload_question_and_explore_incident_reports(serve_from_store, page, settings, check_axe):
    settings.INCIDENTS = True
    page.goto("/admin/")
    page.get_by_role("link", name="添加事件报告").click()
    file = {"name": "报告.jsonl", "mimeType": "text/plain", "buffer": as_file(*REPORTS)}
    page.get_by_label("报告文件").set_input_files(file)
    page.get_by_role("button", name="加入图谱").click()
    expect(page.locator(".incidents li")).to_have_count(3)
    serve_from_store(library.incident_graph().store)

    page.locator("[name=q]").fill("2024年涉及学生的事故是怎么处理的？")
    page.get_by_label("发生地点").fill("浙江")
    page.keyboard.press("Enter")
    expect(page.locator(".incidents mark")).to_have_text("控制")
    check_axe()
    page.get_by_role("link", name=CAMPUS["title"]).click()
    page.get_by_role("link", name="在图谱中查看").click()
    expect(page.locator("#caption")).to_have_text(CAMPUS["title"])
    assert {"昨天晚上8点", "杭州市云栖大学东门", "2名学生", "交警", "云栖日报"} <= drawn(page)
    page.locator("#branches").get_by_role("button", name="交通事故").click()
    expect(page.locator("#branches .node")).to_have_count(3)
    page.locator("#branches").get_by_role("button", name="搅拌车追尾").click()
    page.get_by_role("link", name="查看报告全文").click()
    expect(page.locator("article")).to_contain_text("在长桥隧道追尾")
