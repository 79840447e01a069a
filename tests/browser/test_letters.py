import pytest
from playwright.sync_api import expect

from chatbot.desk.letters.demand import DemandCounter
from chatbot.desk.review.intake import read_turns
from chatbot.desk.tickets.models import Ticket

QUESTION = "养犬登记证怎么办理"
SENTENCE = "养犬登记证须带犬只免疫证明，到居住地派出所办理。"
# 𠮷 is two UTF-16 units, and would shift the mark.
REPLY = "𠮷祥街道的<b>窗口</b>已经搬到市民中心二楼。" * 7 + SENTENCE + "每年三月集中接种疫苗。" * 8


@pytest.mark.parametrize("screen", ["phone"])
def test_a_letter_goes_from_a_file_to_a_citizen(
    sample_guide, chat, new_context, admin_client, site, check_axe
):
    context = new_context()
    context.add_cookies(
        [{"name": "sessionid", "value": admin_client.cookies["sessionid"].value, "url": site}]
    )
    desk = context.new_page()
    desk.goto("/admin/letters/batch/")
    table = f"标题,内容,答复,答复时间,答复部门\n{QUESTION},我家有只金毛,{REPLY},2015-03-02,公安局"
    desk.set_input_files(
        "[type=file]", {"name": "来信.csv", "mimeType": "text/csv", "buffer": table.encode()}
    )
    desk.get_by_role("button", name="上传并导入").click()
    expect(desk.get_by_text("共 1 封，0 封展示中")).to_be_visible()

    desk.goto(f"/admin/tickets/ticket/{Ticket.objects.create(key='1', question=QUESTION).pk}/")
    desk.locator("#id_text").fill("您好！")
    desk.get_by_role("button", name="填入答复框").click()
    expect(desk.locator("#id_text")).to_have_value(f"您好！\n{REPLY}")
    desk.get_by_role("button", name="发送答复").click()

    chat.open()
    expect(chat.ask(QUESTION).locator(".staff-words")).to_have_count(0)
    read_turns(10)
    DemandCounter().recount()
    desk.goto("/admin/letters/demand/")
    expect(desk.get_by_text("2 人问过")).to_be_visible()
    desk.get_by_role("link", name="编辑并发布").click()
    desk.get_by_role("button", name="向所有群众发布").click()
    expect(desk.get_by_text("暂时没有。")).to_be_visible()

    shown = chat.ask(QUESTION).locator(".staff-words")
    expect(shown.locator("mark")).to_have_text(SENTENCE)
    expect(shown).to_contain_text("答复部门：公安局2015-03-02 · 这是一年以前的答复")
    expect(shown).not_to_contain_text(REPLY)
    check_axe()
    assert not chat.overflows()
    chat.button("展开完整答复").click()
    expect(shown).to_contain_text(REPLY)
    expect(shown.locator("mark")).to_have_text(SENTENCE)
