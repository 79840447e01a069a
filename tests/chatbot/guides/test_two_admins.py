import pytest

from chatbot import progress
from chatbot.guides import history
from chatbot.guides.drafts import releasing
from chatbot.guides.drafts.content import Content
from chatbot.guides.errors import RefusedError
from chatbot.guides.snapshot import live_snapshot
from tests.chatbot.guides.office import (
    DEATH,
    LOST_ID,
    MARRIED,
    NAME,
    form_values,
    live_rows,
    text_of,
    with_fee,
)


def fees():
    return [row.cells.get("fee") for row in live_snapshot().rows]


def publish_during(first, second):
    """The second draft goes live while the first is being built."""
    seen, waiting = Content.of(first).live_id, [second]

    def meanwhile(_stage, _share):
        if waiting:
            releasing.publish(waiting.pop(), seen=seen, author=None)

    with progress.heard_by(meanwhile):
        releasing.publish(first, seen=seen, author=None)


def test_edits_to_different_rows_published_at_once_both_go_live(guide, publisher, colleague):
    publish_during(publisher.edit(MARRIED.item, fee="1元"), colleague.edit(DEATH.item, fee="2元"))
    assert fees() == ["1元", "2元", "40元"]


def test_of_two_uploads_published_at_once_the_later_is_refused_and_kept(guide, publisher, colleague):
    mine = publisher.upload(with_fee("1元"), replacing=NAME)
    with pytest.raises(RefusedError):
        publish_during(mine, colleague.upload(with_fee("2元"), replacing=NAME))
    assert fees()[2] == "2元"
    assert [change.row.item for change in Content.of(mine).overwrites] == [LOST_ID.item]
    publisher.publish(mine, overwrite="on")
    assert fees()[2] == "1元"


def test_a_confirmation_does_not_cover_what_was_published_after_the_preview(guide, publisher, colleague):
    mine = publisher.edit(LOST_ID.item, fee="1元")
    approval = publisher.approval(mine)
    colleague.publish(colleague.edit(LOST_ID.item, fee="2元"))
    page = publisher.post("publish", mine, **approval, overwrite="on")
    assert "有人先一步修改了相同的条目" in text_of(page)
    assert page.context["content"].overwrites
    assert fees()[2] == "2元"


def test_a_draft_that_changed_after_the_preview_is_not_published(guide, editor, publisher):
    draft = editor.edit(LOST_ID.item, fee="1元")
    approval = publisher.approval(draft)
    editor.edit(DEATH.item, fee="999元")
    assert "草稿又有改动" in text_of(publisher.post("publish", draft, **approval))
    assert live_snapshot().release == guide.release


def test_two_forms_on_one_row_show_the_clash_and_keep_what_was_typed(guide, editor, publisher):
    first = editor.open_row(LOST_ID.item)
    second = publisher.client.get(first.request["PATH_INFO"])
    editor.save(first, fee="1元")
    clash = publisher.save(second, fee="2元")
    assert "<del>1</del>" in clash.text
    assert form_values(clash)["fee"] == "2元"
    publisher.publish(publisher.save(clash).context["draft"])
    assert fees()[2] == "2元"


def test_a_form_whose_draft_was_published_meanwhile_keeps_what_was_typed(guide, editor, publisher):
    draft = editor.edit(LOST_ID.item, fee="1元")
    opened = editor.open_row(DEATH.item)
    publisher.publish(draft)
    page = editor.save(opened, materials="写了很久的内容")
    assert "不能修改" in text_of(page)
    assert form_values(page)["materials"] == "写了很久的内容"


def test_edits_do_not_bring_a_removed_guide_back_in_part(guide, publisher):
    draft = publisher.edit(LOST_ID.item, fee="1元")
    history.remove_guide(guide.guides[0], author=None)
    assert "已下线" in text_of(publisher.publish(draft, overwrite="on"))
    assert not live_rows()


def test_a_rollback_from_a_stale_page_undoes_nobodys_publish(guide, publisher, colleague):
    publisher.publish(publisher.edit(LOST_ID.item, fee="1元"))
    seen = live_snapshot().release
    colleague.publish(colleague.edit(DEATH.item, fee="2元"))
    assert "有人发布了新版本" in text_of(publisher.post("roll_back", guide.release, seen=seen))
    assert fees() == ["不收费", "2元", "1元"]
