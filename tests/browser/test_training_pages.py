import pytest
from playwright.sync_api import expect

from chatbot.guides import roles
from chatbot.training.augmentation import working
from chatbot.training.models import Job, LabelledQuestion
from tests.chatbot.training.school import DEATH, JOINING, LOSING, ROWS, SPOUSE, TREE, label, signed_in

pytestmark = pytest.mark.parametrize("screen", ["desktop"])


@pytest.fixture(autouse=True)
def office(page, site, publish_rows):
    publish_rows(ROWS)
    session = signed_in(roles.PUBLISHER).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
    page.goto("/admin/")


def test_generate_reject_one_and_accept_the_rest(page):
    label(JOINING, SPOUSE)
    page.get_by_role("link", name="扩充问法").click()
    page.get_by_role("link", name="生成问法").click()
    expect(page.get_by_label(TREE)).to_be_checked()
    page.get_by_label("查找事项").fill("夫妻")
    expect(page.get_by_label(DEATH)).to_be_hidden()
    page.get_by_label(SPOUSE).check()
    page.get_by_role("button", name="开始生成").click()
    expect(page.locator("[data-stage]")).to_contain_text("等待开始")
    working.drain()

    first = page.locator(".candidates label").first
    rejected = first.inner_text()
    first.click()
    expect(page.get_by_role("button", name="全部采纳")).to_be_hidden()
    page.get_by_role("button", name="弃用所选").click()
    page.get_by_role("button", name="全部采纳").click()
    expect(page.get_by_text("立即生效")).to_be_visible()
    accepted = LabelledQuestion.objects.filter(generated=True)
    assert accepted.count() > 20 and not accepted.filter(text=rejected).exists()


def test_train_now_follows_the_job_to_its_end(page):
    label(LOSING, DEATH)
    page.get_by_role("link", name="模型版本").click()
    expect(page.locator("#confusions")).to_contain_text(LOSING)
    page.get_by_role("button", name="立即训练").click()
    expect(page.locator("[data-stage]")).to_have_text("等待开始")
    Job.objects.update(state="running", progress=0.4)
    expect(page.locator("[data-stage]")).to_contain_text("40%")
    Job.objects.update(state="failed", message="The run was killed before it finished.")
    expect(page.locator("#jobs")).to_contain_text("服务器停止了运行")


def test_the_front_page_tells_of_a_training_until_it_succeeds(page):
    note = page.locator(".note", has_text="训练")
    job = Job.objects.create(part="understanding", state="running", progress=0.4)
    page.reload()
    expect(note).to_contain_text("已完成 40%，")
    Job.objects.update(state="failed", message="Set WENBAN_ENCODER to a folder that holds the model.")
    page.reload()
    expect(note).to_contain_text("上次训练失败")
    expect(note).to_contain_text("WENBAN_ENCODER")
    Job.objects.create(part=job.part, state="done")
    page.reload()
    expect(note).to_have_count(0)
