import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("screen", ["desktop"])


def test_the_admins_theme_works_under_its_content_policy(page, admin_user):
    page.goto("/admin/auth/user/")
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill("password")
    submit = page.get_by_role("button", name="登录")
    expect(submit).to_have_css("background-color", "oklch(0.5 0.16 257)")
    submit.click()

    page.locator("#action-toggle").check()
    expect(page.locator("#changelist-actions")).to_be_visible()
    assert page.locator("#changelist-actions").evaluate("bar => parseInt(bar.style.width)") > 500

    page.goto("/admin/chat/office/add/")
    page.locator("#notices-group .add-row").click()
    expect(page.locator("[name=notices-0-last_day]")).to_be_visible()


def test_the_sidebar_stays_beside_the_page_on_a_small_office_screen(page, admin_client, site):
    session = admin_client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
    page.set_viewport_size({"width": 1024, "height": 700})
    page.goto("/admin/")
    sidebar = page.locator("#nav-sidebar")
    expect(sidebar).to_be_visible()
    assert page.locator("#main").bounding_box()["x"] == sidebar.bounding_box()["width"]

    page.set_viewport_size({"width": 800, "height": 700})
    expect(sidebar).to_be_hidden()
    page.get_by_text("dock_to_right").last.click()
    expect(sidebar).to_be_visible()
