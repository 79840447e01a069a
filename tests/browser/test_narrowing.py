"""Lists of rows show the first few, and fetch the others as staff type."""

import pytest
from playwright.sync_api import expect

from chatbot.desk.replies import shelf
from chatbot.desk.replies.models import StaffReply
from chatbot.guides import roles
from chatbot.guides.admin import searching
from tests.chatbot.training.school import DEATH, ROWS, SPOUSE, TREE, row_id, signed_in

MORE = "还有更多事项"
pytestmark = pytest.mark.parametrize("screen", ["desktop"])


@pytest.fixture(autouse=True)
def short_lists(page, site, publish_rows, monkeypatch):
    monkeypatch.setattr(searching, "CHOICES_LISTED", 1)
    publish_rows(ROWS)
    session = signed_in(roles.PUBLISHER).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
    yield
    shelf.forget()


def test_a_note_is_pinned_to_a_row_that_was_not_listed_at_first(page):
    page.goto("/admin/replies/staffreply/new/")
    rows, search = page.locator("#id_row_id"), page.get_by_role("searchbox", name="筛选")
    expect(rows).to_contain_text(MORE)
    expect(rows).not_to_contain_text(TREE)
    search.fill(TREE)
    rows.get_by_role("option", name=TREE).click()
    search.fill(DEATH)
    expect(rows).to_contain_text(DEATH)
    page.locator("#id_question").fill("周末能办吗")
    page.locator("#id_text").fill("周六上午可以办理。")
    page.locator('[name="pinned"][value="True"]').check()
    page.locator("form[data-unsaved] .primary").click()
    expect(page.locator(".list")).to_contain_text("周六上午")
    assert StaffReply.objects.get().row_id == row_id(TREE)


def test_ticks_outlast_further_searches(page):
    page.goto("/admin/training/questions/new/")
    expect(page.locator("#rows")).to_contain_text(MORE)
    for name in SPOUSE, DEATH:
        page.get_by_label("查找事项").fill(name)
        page.get_by_label(name).check()
    with page.expect_response("**/rows/?*"):
        page.get_by_label("查找事项").fill(SPOUSE)
    expect(page.locator("#rows :checked")).to_have_count(3)
    expect(page.locator("#rows label")).to_have_count(3)
