import json
from dataclasses import asdict
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from chatbot.chat.service import take_turn
from chatbot.desk.replies import published
from chatbot.desk.replies.ranking import RETRIEVER
from chatbot.training import comments, jobs
from chatbot.training.model_store import model_folder, save_model
from chatbot.training.models import Job, ModelVersion
from tests.made_up_letters import made_up_letters, rule


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := StringIO()), stderr=StringIO())
    return printed.getvalue()


@pytest.fixture
def files(sample_guide, tmp_path, settings, monkeypatch, tiny_encoder, retriever_recipe):
    settings.COMMENTS_ENCODER = tiny_encoder
    monkeypatch.setattr(comments, "FEWEST_LETTERS", 100)
    monkeypatch.setattr("nlp.comments.fitting.default_recipe", lambda: retriever_recipe)
    lines = [json.dumps(asdict(letter), default=str) for letter in made_up_letters()]
    (tmp_path / "old.jsonl").write_text("\n".join(lines[:130]))
    (tmp_path / "new.jsonl").write_text("\n".join(lines[130:]))
    RETRIEVER.forget()
    yield tmp_path / "old.jsonl", tmp_path / "new.jsonl"
    RETRIEVER.forget()


def test_letters_are_imported_learnt_scored_and_shown(files, lenient_rejection):
    run("import_letters", files[0], "--publish")
    with pytest.raises(CommandError, match="train comments"):
        run("evaluate", files[1], "--part", "comments")
    assert published.ranking.current().index.retriever is None

    assert "is live" in run("train", "comments")
    figures = json.loads(run("evaluate", files[1], "--part", "comments", "--json"))
    assert figures["auc"] > 0.9 and figures["same_department_auc"] > 0.7 and figures["letters"] == 30
    assert published.ranking.current().index.retriever is RETRIEVER.current()
    reply = take_turn("电梯年检要带什么")
    assert reply["status"] == "related" and rule("电梯", "年检") in reply["replies"][0]["text"]
    assert take_turn("今天天气怎么样")["replies"] == []


def test_too_few_letters_or_a_missing_file_are_named(files, settings):
    run("import_letters", files[1])
    assert not jobs.has_data("comments")
    with pytest.raises(CommandError, match="Too few letters: 30"):
        run("train", "comments")
    run("import_letters", files[0])
    settings.COMMENTS_PRETRAINING = "nowhere.jsonl"
    with pytest.raises(CommandError, match=r"WENBAN_COMMENTS_PRETRAINING.*nowhere"):
        run("train", "comments")


def test_a_handful_of_letters_to_pretrain_on_is_refused_before_training(files, settings):
    run("import_letters", files[0])
    files[1].write_text("\n".join(files[1].read_text().splitlines()[:4]))
    settings.COMMENTS_PRETRAINING = str(files[1])
    with pytest.raises(CommandError, match="WENBAN_COMMENTS_PRETRAINING: 4 letters have a reply"):
        run("train", "comments")


def test_a_large_import_asks_for_training(files, settings, monkeypatch):
    settings.AUTO_TRAIN = True
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)
    run("import_letters", files[1])
    assert not Job.objects.filter(part="comments").exists()
    run("import_letters", files[0])
    assert Job.objects.filter(part="comments", state="queued").count() == 1


def test_a_damaged_model_gives_way_to_the_one_before(trained_retriever, retriever_files, settings):
    damaged = save_model("comments", retriever_files, encoder="tiny")
    for copy in (model_folder(damaged), settings.MEDIA_ROOT / "models" / str(damaged.folder)):
        (copy / "model.onnx").write_bytes(b"cut short")
    assert RETRIEVER.current() is not None
    assert list(ModelVersion.objects.exclude(problem="")) == [damaged]
