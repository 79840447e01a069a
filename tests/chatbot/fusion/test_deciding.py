from dataclasses import replace

import pytest
from django.urls import reverse

from chatbot.fusion import surveys
from chatbot.fusion.merges import material_merges
from chatbot.fusion.models import Decision
from chatbot.guides import live, roles
from chatbot.guides.drafts.content import Content
from chatbot.guides.models import Draft
from chatbot.guides.snapshot import live_snapshot
from chatbot.training.labels import labels_for, stored_labels
from chatbot.training.models import LabelledQuestion
from kg.guide import Row
from tests.chatbot.guides.office import LOST_ID, NAME, Admin, live_rows, text_of

TWIN = replace(LOST_ID, item="身份证遗失补办", cells={"materials": "户口本", "fee": "20元"})
PERMIT = Row("居住证", "居住证签注", cells={"materials": "居住证、身份证、居民户口簿、户口簿、家庭户籍册"})
ROWS = [LOST_ID, TWIN, PERMIT]


class Page:
    def __init__(self, admin, draft=None):
        self.client = admin.client
        self.url = reverse("guides:merges", args=[draft.pk]) if draft else reverse("fusion:merges")

    def shown(self, **query):
        return self.client.get(self.url, query).context

    def materials(self):
        return [(pair["proposal"].one, pair["proposal"].other) for pair in self.shown()["material_pairs"]]

    def decide(self, one, other, keep="other", kind="material", **more):
        data = {"kind": kind, "one": one, "other": other, "keep": keep, **more}
        return text_of(self.client.post(self.shown()["decide_url"], data, follow=True))

    def decide_rows(self, keep, **more):
        pair = self.shown()["row_pairs"][0]
        return self.decide(
            pair["proposal"].one, pair["proposal"].other, keep, "row", **{"seen": pair["seen"]} | more
        )

    def undo(self, decision=None):
        return text_of(
            self.client.post(
                reverse("fusion:undo", args=[(decision or Decision.objects.last()).pk]), follow=True
            )
        )


@pytest.fixture
def page(publish_rows, publisher):
    publish_rows(ROWS, NAME)
    return Page(publisher)


def test_materials_are_merged_and_parted_again_and_the_guide_stays_as_it_is(page):
    before = material_merges()
    assert page.materials() == [("户口簿", "居民户口簿"), ("户口本", "居民户口簿")]
    page.decide(["户口本", "户口簿"], ["居民户口簿"] * 2)
    merged = material_merges()
    assert merged == {"户口本": "居民户口簿", "户口簿": "居民户口簿"}
    assert page.materials() == []
    assert live_rows()[TWIN.item].cells == TWIN.cells

    page.decide("家庭户籍册", "户口本", keep="one")
    assert set(material_merges().values()) == {"家庭户籍册"}
    for decision in Decision.objects.all():
        page.undo(decision)
    assert material_merges() == before and len(page.materials()) == 2
    assert "已经撤销" in page.undo()
    assert len(page.shown(only="decided", q="家庭")["page"]) == 1


def test_a_rejection_outlasts_uploads_and_no_chain_of_merges_gets_round_it(page, publisher):
    page.decide("户口本", "居民户口簿", keep="both")
    page.decide("户口簿", "居民户口簿")
    assert "请先撤销" in page.decide("户口本", "户口簿")
    assert Page(publisher, publisher.upload(ROWS, replacing=NAME)).materials() == []


def test_bad_merges_are_refused_and_a_refusal_spoils_the_whole_batch(page):
    assert "不同的证件" in page.decide(["户口本", "居住证"], ["居民户口簿", "身份证"])
    assert (
        "&lt;b&gt;"
        in page.client.post(
            page.shown()["decide_url"],
            {"kind": "material", "one": "<b>", "other": "户口本", "keep": "other"},
            follow=True,
        ).content.decode()
    )
    assert "已经是同一" in page.decide("户口本", "户口本")
    assert "重新查看" in page.decide("户口本", [])
    assert "已不在" in page.decide("no", "such", kind="row")
    assert "重新比较" in page.decide_rows("other", seen="an older page")
    assert not Decision.objects.exists() and not Draft.objects.exists()


def test_merged_rows_go_live_through_a_draft_take_the_labels_along_and_can_come_back(page, publisher):
    twin, kept = live_rows()[TWIN.item], live_rows()[LOST_ID.item]
    LabelledQuestion.objects.create(text="证没了咋整", row_ids=[twin.row_id], intents=["materials"])
    page.decide_rows("other")
    assert TWIN.item in live_rows() and page.shown()["row_pairs"] == []

    publisher.publish(Draft.objects.get(), overwrite="on")
    assert TWIN.item not in live_rows() and live_rows()[LOST_ID.item] == kept
    directory = live.engine().knowledge.directory
    [label] = labels_for(live_snapshot(), stored_labels(), directory)
    assert label.entries == (directory.place[kept.row_id],)

    page.undo()
    publisher.publish(Draft.objects.get(state=Draft.State.OPEN), overwrite="on")
    assert live_rows()[TWIN.item] == twin


def test_three_copies_in_an_upload_become_one_whichever_is_kept(editor):
    copies = [LOST_ID, TWIN, replace(TWIN, item="办理身份证丢失补领", cells={"fee": "10元"})]
    draft = editor.upload(copies)
    page = Page(editor, draft)
    page.decide_rows("one")
    page.decide_rows("other")
    assert [row.item for row in Content.of(draft).rows.values()] == [TWIN.item]
    for decision in Decision.objects.all():
        page.undo(decision)
    assert len(Content.of(draft).rows) == 3


def test_an_upload_gives_way_to_another_guides_row_and_never_takes_it_out(page, editor):
    draft = editor.upload(
        [replace(PERMIT, category="流动人口", item="办理居住证签注")], filename="另一份.csv"
    )
    theirs = Page(editor, draft)
    assert "不能删除其他指南" in theirs.decide_rows("one")
    theirs.decide_rows("both")
    assert theirs.shown()["row_pairs"] == []
    theirs.undo()
    theirs.decide_rows("other")
    assert Content.of(draft).rows == {}


def test_a_row_whose_cases_take_its_text_is_not_dropped(editor):
    page = Page(editor, editor.upload([LOST_ID, TWIN, replace(TWIN, case="异地", cells={"phone": "12345"})]))
    assert "下还有情形" in page.decide_rows("other")
    assert not Decision.objects.exists()


def test_a_large_guide_shows_progress_and_is_surveyed_once(page, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(surveys, "FEW_ROWS", 0)
    assert page.client.get(page.shown()["survey_url"]).json()["finished"]
    monkeypatch.delattr(surveys, "propose")
    with django_assert_max_num_queries(20):
        assert len(page.materials()) == 2


def test_counter_staff_can_neither_see_nor_decide(page):
    page.decide("户口本", "居民户口簿")
    client = Admin("窗口", roles.STAFF).client
    assert client.get(page.url).status_code == client.get(reverse("fusion:survey")).status_code == 403
    assert client.post(reverse("fusion:decide")).status_code == 403
    assert client.post(reverse("fusion:undo", args=[Decision.objects.get().pk])).status_code == 403
