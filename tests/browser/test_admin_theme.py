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
