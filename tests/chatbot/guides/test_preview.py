from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from chatbot.chat.models import Turn
from chatbot.chat.service import take_turn
from chatbot.guides import live
from chatbot.guides.admin.pages import PAGE_SIZE
from chatbot.guides.drafts.words import mark_changes
from chatbot.guides.linking import links_for
from chatbot.guides.snapshot import live_snapshot
from chatbot.training.models import LabelledQuestion
from kg.guide import Row
from nlp.catalogue.services import SERVICES
from tests.chatbot.guides.office import (
    DEATH,
    FEE_QUESTION,
    LOST_ID,
    MARRIED,
    NAME,
    ROWS,
    live_rows,
    saying,
    text_of,
    url,
    with_fee,
)


def test_rows_are_shown_as_added_removed_renamed_and_changed(guide, editor):
    rows = [
        saying(MARRIED, materials="1.结婚证；\n2.房产证。"),
        replace(LOST_ID, item="居民身份证丢失补领（本市）"),
        Row("出入境", "普通护照签发", cells={"fee": "120元"}),
    ]
    page = editor.get("draft", editor.upload(rows, replacing=NAME))
    kinds = {each["change"].row.item: each["change"].kind for each in page.context["changes"]}
    assert kinds == {
        "夫妻投靠": "changed",
        "居民身份证丢失补领（本市）": "renamed",
        "死亡注销户口": "removed",
        "普通护照签发": "added",
    }
    assert "2.<del>居民户口簿</del>。" in page.text
    assert "2.<ins>房产证</ins>。" in page.text


def test_a_changed_number_is_marked_whole():
    assert mark_changes("15个工作日", "10个工作日")[1] == [("10", True), ("个工作日", False)]


@given(*[st.text("户口簿身份证10a ，\n\r", max_size=40)] * 2)
def test_marking_never_alters_either_text(old, new):
    assert ["".join(text for text, _ in side) for side in mark_changes(old, new)] == [old, new]


def test_warnings_cover_empty_emptied_and_cut_off_cells_and_look_alikes(guide, editor):
    rows = [
        replace(MARRIED, cells={"materials": "结婚证、"}),
        DEATH,
        LOST_ID,
        Row("居民身份证", "丢失补领居民身份证", cells={"fee": "20元"}),
    ]
    draft = editor.upload(rows, replacing=NAME)
    shown = editor.preview(draft, "warnings").context
    assert [doubt.code for _, doubt in shown["doubts"]] == ["emptied", "cut_off", "alike"]
    assert {each["key"]: each["count"] for each in shown["empty"]}["fee"] == 2
    assert [row.item for row in editor.get("rows", draft, empty="fee").context["page"]] == [
        MARRIED.item,
        DEATH.item,
    ]


def test_the_same_rows_added_as_another_guide_are_warned_of(guide, editor):
    shown = editor.preview(editor.upload(ROWS, filename="副本.csv"), "warnings").context
    assert [doubt.code for _, doubt in shown["doubts"]] == ["repeated"] * 3


def test_replay_lists_only_the_questions_whose_answer_changes(guide, editor):
    take_turn(FEE_QUESTION)
    take_turn("死亡注销户口需要什么材料")
    married = "夫妻投靠需要什么材料"
    LabelledQuestion.objects.create(text=married, row_ids=[guide.rows[0].row_id], intents=["materials"])
    draft = editor.upload([saying(MARRIED, materials="结婚证"), *with_fee("20元")[1:]], replacing=NAME)
    found = editor.preview(draft, "replay").context["page"]
    assert [(each["text"], each["labelled"], each["after"]["text"]) for each in found] == [
        (married, True, "结婚证"),
        (FEE_QUESTION, False, "20元"),
    ]


def test_replay_sees_a_change_behind_a_question_back_and_try_it_follows_the_option(publisher):
    def by_district(*fees):
        return [replace(saying(LOST_ID, fee=fee), district=f"{number}区") for number, fee in enumerate(fees)]

    publisher.publish(publisher.upload(by_district("10元", "20元")))
    take_turn(FEE_QUESTION)
    draft = publisher.upload(by_district("10元", "30元"), replacing=NAME)
    (found,) = publisher.preview(draft, "replay").context["page"]
    options = found["after"]["options"]
    assert [option["changed"] for option in options] == [False, True]
    tried = publisher.get("try", draft, text=FEE_QUESTION, choice=options[1]["row_id"])
    assert tried.context["after"]["text"] == "30元"


def test_try_it_gives_what_citizens_get_after_publishing_and_stores_nothing(guide, publisher):
    draft = publisher.upload(with_fee("20元"), replacing=NAME)
    shown = publisher.get("try", draft, text=FEE_QUESTION).context
    assert (shown["before"]["text"], shown["after"]["text"]) == ("40元", "20元")
    assert shown["after"]["scores"][0][0].item == LOST_ID.item
    assert not Turn.objects.exists()

    publisher.publish(draft)
    real = take_turn(FEE_QUESTION)
    assert all(real[key] == shown["after"][key] for key in ("row_id", "text", "confidence", "message"))


def test_a_corrected_link_and_hint_go_live_and_survive_the_next_upload(guide, publisher):
    draft, row_id = publisher.upload(ROWS, replacing=NAME), live_rows()[DEATH.item].row_id
    guessed = {each.row.item: each for _, each in publisher.preview(draft, "links").context["lines"]}
    assert guessed[DEATH.item].services
    other = next(key for key in SERVICES if key not in guessed[DEATH.item].services)
    publisher.post("link", draft, row_id, services=[other], hint="家人去世")
    publisher.publish(draft)
    publisher.publish(publisher.upload(with_fee("20元"), replacing=NAME))

    assert [link.service for link in links_for(live_snapshot())[1]] == [other]
    directory = live.engine().directory
    assert directory.option(directory.rows[row_id]).hint == "家人去世"


def test_unlinking_a_row_drops_the_hint_of_its_old_service(guide, publisher):
    draft, row_id = publisher.upload(ROWS, replacing=NAME), live_rows()[DEATH.item].row_id
    publisher.preview(draft)
    hint = publisher.get("link", draft, row_id).context["form"]["hint"].value()
    assert hint
    publisher.post("link", draft, row_id, hint=hint)
    publisher.publish(draft)
    version = live_snapshot().guide(NAME)
    assert (version.confirmed_links, version.confirmed_hints) == ({row_id: []}, {row_id: ""})


def test_long_lists_are_paged_and_searched(editor):
    draft = editor.upload([Row("", f"事项{number}", cells={"fee": f"{number}元"}) for number in range(60)])
    for tab in ("draft", "rows", "links"):
        assert len(editor.preview(draft, tab).context["page"]) == PAGE_SIZE
        assert len(editor.get(tab, draft, page=3).context["page"]) == 10
        assert len(editor.get(tab, draft, q="57元").context["page"]) == 1


def test_markup_in_cells_and_file_names_stays_text_on_every_page(guide, publisher):
    tag = "<img src=x>"
    rows = [*with_fee(f"20元{tag}"), Row(tag, f"事项{tag}", tag, {tag: f"{tag}，"}, tag)]
    take_turn(FEE_QUESTION + tag)
    draft = publisher.upload(rows, replacing=NAME, filename=f"{tag}.csv")
    tabs = ("draft", "warnings", "links", "replay", "try", "rows")
    pages = [publisher.preview(draft, tab, text=FEE_QUESTION + tag) for tab in tabs]
    pages += [publisher.get("columns", draft), publisher.client.get("/admin/"), publisher.publish(draft)]
    pages += [publisher.publish(publisher.upload([Row("", tag, cells={"fee": "无"})], filename=f"{tag}.csv"))]
    pages += [publisher.client.get(url("guide", version)) for version in live_snapshot().guides]
    pages += [publisher.get("releases"), publisher.client.get("/admin/guides/auditentry/")]
    assert not [page.request["PATH_INFO"] for page in pages if tag in page.text]
    assert tag in text_of(pages[-1])
