import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from chatbot import files
from chatbot.guides import building, encoding, live
from chatbot.guides.snapshot import Snapshot
from chatbot.training import jobs
from chatbot.training.labelling import add_labels
from chatbot.training.model_store import model_folder
from chatbot.training.models import Job, LabelledQuestion, ModelVersion
from kg.guide import Row
from nlp.catalogue.services import TOPICS
from nlp.neural.encoder import Encoder
from nlp.neural.folder import MODEL_FILE
from nlp.understanding.validation import Validation, Verdict

QUESTION = "夫妻投靠要带什么材料"


def ask(text=QUESTION):
    return live.engine().answer(text, today=date(2027, 1, 1)).reply


def run(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.fixture
def quick_training(settings, tiny_encoder, quick_recipe, monkeypatch):
    settings.ENCODER = tiny_encoder
    monkeypatch.setattr(
        "nlp.understanding.fitting.default_recipe", lambda: replace(quick_recipe, epochs=0.03)
    )


@pytest.fixture
def queue(settings, monkeypatch):
    settings.AUTO_TRAIN = True
    monkeypatch.setattr(jobs, "_send", (sent := []).append)
    return sent


def test_a_model_goes_live_only_if_it_validates_no_worse(sample_guide, quick_training, monkeypatch):
    monkeypatch.setattr(Validation, "judge_starter", lambda self: Verdict(0.0, 100, 100))
    assert "live model stays" in run("train")
    assert (ask().model, ModelVersion.objects.count()) == ("starter", 0)

    monkeypatch.setattr(Validation, "judge_starter", lambda self: Verdict(99.0, 0, 0))
    assert "is live" in run("train")
    reply = ask()
    assert (reply.model, reply.item) == (str(ModelVersion.objects.get()), "夫妻投靠")


def test_an_encoder_that_cannot_be_had_leaves_the_live_model_and_says_why(trained_model, settings, tmp_path):
    settings.ENCODER = str(tmp_path)
    with pytest.raises(CommandError, match="cannot load the encoder"):
        run("train")
    assert "WENBAN_ENCODER" in Job.objects.get(state=Job.State.FAILED).message
    assert ask().model == str(trained_model)


@pytest.mark.parametrize("stored_too", [False, True])
def test_a_damaged_model_file_is_fetched_again_or_gives_way(trained_model, settings, stored_too):
    cached = model_folder(trained_model) / MODEL_FILE
    stored = settings.MEDIA_ROOT / cached.relative_to(settings.HOME / "cache")
    for file in [cached, stored] if stored_too else [cached]:
        file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    restart()
    reply = ask()
    trained_model.refresh_from_db()
    assert (reply.item, reply.model) == ("夫妻投靠", "starter" if stored_too else str(trained_model))
    assert ("checksum" in trained_model.problem) == stored_too


def test_a_model_of_an_older_catalogue_is_trained_again_once(trained_model, queue, monkeypatch):
    monkeypatch.setattr("nlp.matching.reading.TOPICS", (*TOPICS, "new_service"))
    for expected in 1, 0:
        Job.objects.all().delete()
        restart()
        assert ask().model == "starter"
        assert Job.objects.filter(state=Job.State.QUEUED).count() == expected


def test_one_part_that_fails_does_not_stop_the_others(db, monkeypatch):
    def fail(progress):
        raise jobs.TrainingError("no encoder")

    monkeypatch.setattr(jobs, "has_data", lambda part: part in (jobs.UNDERSTANDING, jobs.ROUTING))
    monkeypatch.setattr(f"{jobs.PARTS[jobs.UNDERSTANDING]}.train", fail)
    monkeypatch.setattr(f"{jobs.PARTS[jobs.ROUTING]}.train", lambda progress: "trained")
    with pytest.raises(CommandError, match="understanding: no encoder"):
        run("train")
    assert Job.objects.get(part=jobs.ROUTING).state == Job.State.DONE


def test_the_packed_network_is_made_again_when_damaged_and_goes_with_its_model(trained_model):
    before, folder = ask(), model_folder(trained_model)
    (weights,) = folder.glob("*/weights")
    size = weights.stat().st_size
    restart()
    weights.unlink()
    weights.write_bytes(bytes(size))
    assert ask() == before
    assert any(weights.read_bytes())
    assert (encoding.encoder_for(trained_model).run(QUESTION)[1] == Encoder(folder).run(QUESTION)[1]).all()

    files.prune_cache()
    assert weights.exists()
    files.remove(f"models/{trained_model.folder}/{MODEL_FILE}")
    assert not weights.parent.exists()


@pytest.mark.parametrize("fault", [RuntimeError("Tensor data is short"), OSError("Disk quota exceeded")])
def test_a_model_that_cannot_be_packed_serves_as_it_is(trained_model, monkeypatch, fault):
    def cut_short(path, folder):
        (folder / "weights").write_text("half")
        raise fault

    before, folder = ask(), model_folder(trained_model)
    restart()
    next(folder.glob("*/weights")).unlink()
    monkeypatch.setattr(encoding, "pack", cut_short)
    assert ask() == before
    trained_model.refresh_from_db()
    assert not trained_model.problem and not list(folder.glob("*/weights"))


def restart():
    live.hold(Snapshot(), building.Engine())
    encoding._encoders.clear()


def test_a_damaged_graph_is_built_again_from_the_database(sample_guide, settings):
    before = ask()
    restart()
    for file in settings.HOME.glob("*/derived/graph-*"):
        file.unlink()
        file.write_bytes(b"damaged")
    assert ask() == before


def test_a_row_published_after_training_is_answered(trained_model, publish_rows):
    publish_rows([Row("农业厅", "渔船检验", "", {"fee": "免费"})])
    reply = ask("渔船检验收费吗")
    assert (reply.text, reply.model) == ("免费", str(trained_model))


def test_a_question_gets_the_same_reply_alone_and_under_load(trained_model):
    engine, texts = live.engine(), [QUESTION, "身份证丢了", "改名字" * 200] * 10

    def answer(text):
        return engine.answer(text, today=date(2027, 1, 1)).reply

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, texts)) == list(map(answer, texts))


def test_training_is_queued_once_by_the_first_real_guide(queue, sample_guide, publish_rows):
    assert queue == []
    for fee in ("10元", "免费"):
        publish_rows([Row("迁入", "夫妻投靠", "", {"fee": fee})])
    assert queue == [Job.objects.get().pk]


def test_enough_labels_queue_training(queue, sample_guide):
    labels = [LabelledQuestion(text=f"问{n}", intents=["unclear"]) for n in range(jobs.RETRAIN_AFTER_LABELS)]
    add_labels(labels[1:])
    assert queue == []
    add_labels(labels[:1])
    assert len(queue) == 1


@pytest.mark.parametrize(("attempts", "retried"), [(1, 1), (jobs.MAX_ATTEMPTS, 0)])
def test_a_killed_run_says_so_and_is_tried_again_a_few_times(queue, transactional_db, attempts, retried):
    job = Job.objects.create(part=jobs.UNDERSTANDING, state=Job.State.RUNNING, attempts=attempts)
    jobs.resume()
    job.refresh_from_db()
    assert (job.state, "killed" in job.message, len(queue)) == (Job.State.FAILED, True, retried)


def test_a_run_stops_when_another_takes_over(sample_guide, quick_training):
    job = Job.objects.create(part=jobs.UNDERSTANDING)
    stopped = jobs.run(job.pk, lambda share: jobs.take_over(jobs.UNDERSTANDING))
    assert (stopped.state, ModelVersion.objects.count()) == (Job.State.CANCELLED, 0)


def test_questions_are_imported_masked_and_evaluated(sample_guide, tmp_path):
    file = tmp_path / "questions.jsonl"
    good = {"text": "蓝本本换红本本，电话13800138000", "answers": [["户主变更", ""]], "intents": ["unclear"]}
    file.write_text(f"{json.dumps(good)}\n{json.dumps(good | {'answers': [['没有的事项', '']]})}")
    with pytest.raises(CommandError, match="line 2: the live guide has no row"):
        run("import_questions", file)
    assert not LabelledQuestion.objects.exists()

    file.write_text(json.dumps(good))
    assert json.loads(run("evaluate", file, "--json"))["direct"] == 0
    for _ in range(2):
        run("import_questions", file)
    assert "13800138000" not in LabelledQuestion.objects.get().text
    result = json.loads(run("evaluate", file, "--json"))
    assert (result["direct"], result["failures"]) == (100, [])
