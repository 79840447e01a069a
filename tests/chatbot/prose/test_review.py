import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from chatbot.guides.admin import progress
from chatbot.guides.drafts import releasing
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft, Operation
from chatbot.prose.models import Source
from tests.chatbot.guides.office import live_rows, text_of, url
from tests.kg.prose.files import NOTICES, PICTURE, notice, pdf_file

FILE = NOTICES / "no_section_headings.txt"


def send(admin, text=None):
    return admin.send((text or FILE.read_text("utf-8")).encode(), filename="通告.txt")


def marked(page, mark):
    return [words for words, marks in page.context["runs"] if mark in marks.split()]


def accept_all(admin, draft):
    page = admin.get("source_row", draft, admin.get("source", draft).context["review"].waiting[0])
    while "form" in page.context:
        page = admin.save(page)
    return admin.post("source", draft)


def test_extract_prints_a_guide_that_imports_as_it_is(transactional_db, tmp_path):
    out, err = io.StringIO(), io.StringIO()
    call_command("extract", FILE, verbosity=2, stdout=out, stderr=err)
    rows = list(csv.DictReader(io.StringIO(out.getvalue())))
    assert [row["事项名称"] for row in rows] == ["人才落户", "购房落户", "租房落户"]
    assert "本通告自2025年1月1日起施行" in err.getvalue()
    assert not Draft.objects.exists()
    (tmp_path / "指南.csv").write_text(out.getvalue(), "utf-8")
    call_command("import_guide", tmp_path / "指南.csv", publish=True)
    assert live_rows()["购房落户"].cells["materials"] == rows[1]["所需材料"]


def test_import_guide_leaves_prose_as_a_draft_even_when_told_to_publish(publisher):
    with pytest.raises(CommandError, match="nothing was published"):
        call_command("import_guide", FILE, publish=True)
    draft = Draft.objects.get()
    assert len(publisher.get("draft", draft).context["review"].waiting) == 3
    with pytest.raises(RefusedError):
        releasing.publish(draft, seen="", author=None)
    assert not live_rows()


def test_a_scanned_pdf_gets_its_message(publisher):
    assert "扫描件" in text_of(publisher.send(pdf_file(PICTURE), filename="扫描.pdf"))


def test_each_cell_is_shown_with_its_place_and_the_rest_as_unused(editor):
    overview = send(editor, notice("no_section_headings").replace("居住证", "<b>居住证</b>"))
    draft, review = overview.context["draft"], overview.context["review"]
    assert "本通告自2025年1月1日起施行。" in marked(overview, "unused")
    assert "<b>居住证" not in overview.content.decode()
    page = editor.get("source_row", draft, review.waiting[1])
    assert (marked(page, "item"), marked(page, "materials")) == (
        ["购房落户"],
        ["应提交不动产权证书、结婚证。"],
    )
    assert Client().get(url("source", draft)).status_code == 302


def test_nothing_goes_live_until_every_row_is_accepted_or_corrected(publisher):
    draft = send(publisher).context["draft"]
    talent, home, rent = publisher.get("source", draft).context["review"].waiting
    assert "请先逐条对照原文核对" in text_of(publisher.post("source", draft))
    publisher.post("publish", draft, revision=Draft.objects.get().revision)
    assert not live_rows()

    following = publisher.save(publisher.get("source_row", draft, home), materials="不动产权证书\n购房发票")
    assert following.context["row"].row_id == rent
    corrected = publisher.get("source_row", draft, home)
    assert "原文中没有： 购房发票" in text_of(corrected) and "、结婚证。" in marked(corrected, "unused")
    assert publisher.save(following, delete="1").context["row"].row_id == talent
    accept_all(publisher, draft)

    publisher.post("undo_row", draft, rent)
    assert "请先逐条对照原文核对" in text_of(publisher.publish(draft)) and not live_rows()
    accept_all(publisher, draft)
    publisher.publish(draft)
    assert live_rows()["购房落户"].cells["materials"] == "不动产权证书\n购房发票"
    assert not Source.objects.exists()


def test_accepting_does_not_undo_a_colleagues_correction(publisher, editor):
    draft = send(publisher).context["draft"]
    row_id = publisher.get("source", draft).context["review"].waiting[0]
    mine = publisher.get("source_row", draft, row_id)
    editor.save(editor.get("source_row", draft, row_id), fee="10元")
    assert publisher.save(mine).context["clash"]
    assert publisher.get("source_row", draft, row_id).context["row"].cells["fee"] == "10元"


def test_reading_reports_how_far_it_is(publisher, monkeypatch):
    monkeypatch.setattr(progress.runner, "wake", lambda: None)
    operation = send(publisher).context["operation"]
    progress.runner.drain("drafts")
    Operation.objects.update(state=Operation.State.RUNNING)
    assert publisher.get("operation_state", operation).json() == {
        "finished": False,
        "stage": "正在读取正文",
        "share": 1,
    }
