import subprocess
import sys

import pytest
from django.conf import settings
from django.urls import reverse

from chatbot.guides import live, roles
from chatbot.guides.models import AuditEntry
from chatbot.guides.snapshot import live_snapshot
from chatbot.training import jobs
from chatbot.training.admin import confusion, wording
from chatbot.training.labelling import refit_starter
from chatbot.training.model_store import save_model
from chatbot.training.models import Job
from tests.chatbot.training.school import (
    DEATH,
    JOINING,
    LOSING,
    LOST_ID,
    ROWS,
    SPOUSE,
    TREE,
    label,
    signed_in,
)


def url(name, *arguments):
    return reverse(f"training:{name}", args=arguments)


@pytest.fixture
def publisher(transactional_db):
    return signed_in(roles.PUBLISHER)


def test_the_page_opens_before_anything_is_published(publisher):
    assert "基础模型" in publisher.get(url("models")).text
    assert publisher.post(url("switch")).status_code == 302
    assert publisher.get(url("augmentation:order")).status_code == 200


def test_a_version_shows_its_figures_beside_those_it_replaced(publisher, trained_model):
    text, figures = publisher.get(url("models")).text, trained_model.figures
    assert f"{figures['topic_accuracy']}%" in text and f"<td>{figures['examples']}</td>" in text
    assert f"此前 {figures['replaced']['intent_accuracy']}%" in text


def test_switching_to_the_starter_and_back_leaves_the_guide_alone(publisher, trained_model):
    release = live_snapshot().release
    publisher.post(url("switch"))
    assert live.engine().model == "starter"
    publisher.post(url("switch", trained_model.pk))
    assert (live.engine().model, live_snapshot().release) == (str(trained_model), release)
    assert [entry.detail for entry in AuditEntry.objects.all()] == [f"模型 #{trained_model.pk}", "基础模型"]


def test_a_damaged_model_is_refused_with_its_reason_until_it_is_restored(
    publisher, trained_model, model_files
):
    other = save_model(jobs.UNDERSTANDING, model_files[0], encoder="tiny")
    file = settings.MEDIA_ROOT / "models" / str(other.folder) / other.files[0]
    whole = file.read_bytes()
    file.write_bytes(whole[:10])
    text = publisher.post(url("switch", other.pk), follow=True).text
    assert "该模型已损坏" in text and "does not match its checksum" in text
    assert live_snapshot().model == trained_model

    file.write_bytes(whole)
    assert "已损坏" not in publisher.post(url("switch", other.pk), follow=True).text
    assert live_snapshot().model == other


def test_a_model_that_is_gone_is_refused(publisher, trained_model):
    assert "不再保留" in publisher.post(url("switch", trained_model.pk + 1), follow=True).text
    assert live_snapshot().model == trained_model


def test_confusions_ignore_the_labels_themselves_and_say_which_are_held_out(publisher, publish_rows):
    publish_rows(ROWS)
    label(JOINING, SPOUSE)
    refit_starter()
    label(LOSING, DEATH)
    label("<i>身份证遗失补领</i>的材料", DEATH)
    label("古树名木认养要什么材料")
    response = publisher.get(url("models"))
    found = [
        (each.expected and each.expected.item, each.found.item, each.count, each.held_out)
        for each in response.context["confusions"]
    ]
    assert found == [(DEATH, LOST_ID, 2, 2), (None, TREE, 1, 1)]
    assert "判断 4 条已标注问题" in response.text and "其中 3 条是留出的" in response.text


def test_many_labels_are_tried_a_spell_at_a_time(publisher, publish_rows, monkeypatch):
    publish_rows(ROWS)
    for text in (JOINING, LOSING, "销户要什么"):
        label(text, DEATH)
    monkeypatch.setattr(confusion, "SPELL_SECONDS", 0)
    assert url("survey_state") in publisher.get(url("models")).text
    assert [publisher.get(url("survey_state")).json()["finished"] for _ in range(2)] == [False, True]


def test_train_now_queues_one_job_that_shows_its_progress_and_why_it_failed(publisher):
    publisher.post(url("train"))
    publisher.post(url("train"))
    job = Job.objects.get()
    assert publisher.get(url("job_state", job.pk)).json()["stage"] == "等待开始"
    jobs.run(job.pk, lambda share: None)
    assert publisher.get(url("job_state", job.pk)).json() == {"finished": True}
    assert "当时没有已发布的指南" in publisher.get(url("models")).text


def test_a_running_job_can_be_stopped(publisher):
    job = Job.objects.create(part=jobs.UNDERSTANDING, state="running", progress=0.42)
    assert publisher.get(url("job_state", job.pk)).json()["stage"] == "正在训练 42%"
    publisher.post(url("cancel", job.pk))
    assert Job.objects.get().state == "cancelled"


def test_every_explanation_fits_a_message_that_a_job_can_leave():
    source = "".join(file.read_text("utf-8") for file in (settings.PACKAGE / "training").glob("*.py"))
    assert [words for words in wording.EXPLANATIONS if words not in source] == []


def test_editors_look_and_only_publishers_change(transactional_db):
    editor, staff = signed_in(roles.EDITOR), signed_in(roles.STAFF)
    for address in (url("models"), url("survey_state"), url("job_state", 1)):
        assert (editor.get(address).status_code, staff.get(address).status_code) == (200, 403)
    for address in (url("switch"), url("switch", 1), url("train"), url("cancel", 1)):
        assert (editor.post(address).status_code, editor.get(address).status_code) == (403, 405)


def test_the_pages_import_neither_torch_nor_the_openai_client():
    script = (
        "import sys, django; django.setup(); import chatbot.urls, chatbot.training.augmentation.tasks;"
        "sys.exit(bool({'torch', 'openai'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_another_part_is_trained_from_its_own_button(publisher, monkeypatch):
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)
    assert 'value="comments"' in publisher.get(url("models")).text
    for part in ("comments", "no such part"):
        publisher.post(url("train"), {"part": part})
    assert list(Job.objects.values_list("part", flat=True)) == ["comments"]
    assert 'value="comments"' not in publisher.get(url("models")).text
