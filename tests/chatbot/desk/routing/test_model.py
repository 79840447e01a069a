"""The desk with a model that `wenban train routing` really made."""

import gc
import io
import json
import re
import shutil
import sys
import weakref
from dataclasses import asdict
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.routing import advising, upkeep
from chatbot.desk.routing.assigning import assign_automatically, choose, is_braked
from chatbot.desk.routing.event_graph import event_graph
from chatbot.desk.routing.examples import latest_examples
from chatbot.desk.routing.models import Duty, Policy
from chatbot.desk.routing.reasons import choices_for
from chatbot.desk.tickets import handling
from chatbot.desk.tickets.models import Department, Ticket
from chatbot.training import forgetting, jobs
from chatbot.training.model_store import model_folder, save_model
from chatbot.training.models import Job, ModelVersion, Provenance
from nlp.events.written import written_sentences
from tests.routing_office import office_letters

_trained = {}


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


@pytest.fixture
def model(letters, departments, settings, monkeypatch, tmp_path_factory):
    """Trained with no encoder at hand, and with one duty text."""
    Duty.objects.create(department=departments["建设局"], text="负责路灯、路面和下水道的维修。")
    if not _trained:
        settings.ENCODER = str(tmp_path_factory.mktemp("no-encoder"))
        few = [each for each in written_sentences() if re.search("路灯|公交车|身份证|小学", each.text)]
        monkeypatch.setattr("chatbot.desk.routing.training.with_run_ons", lambda sentences: few)
        monkeypatch.setattr("nlp.events.making.FEWEST_STEPS", 120)
        assert "no pretrained encoder" in run("train", "routing")
        version = ModelVersion.objects.get()
        folder = shutil.copytree(model_folder(version), tmp_path_factory.mktemp("routing") / "model")
        _trained.update(folder=folder, figures=version.figures, learnt_from=version.provenance.keys)
        return version
    return save_model(jobs.ROUTING, **_trained)


def route(monkeypatch, *lines):
    data = b"\n".join(line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    return [json.loads(line) for line in run("route", "--jsonl").splitlines()]


def test_the_best_variant_on_the_latest_letters_is_chosen_and_they_have_reasons(model, ticket, admin_client):
    tried = model.figures["variants"]
    assert len(tried) == 5 and tried[model.figures["variant"]]["log_loss"] == min(
        each["log_loss"] for each in tried.values()
    )
    first, *others = choices_for(ticket("云栖小区的路灯不亮了"), with_letters=True)
    assert (first.name, first.duty, len(others)) == ("建设局", "负责路灯、路面和下水道的维修。", 2)
    assert "路灯" in first.precedents[0].text and first.words
    counts = admin_client.get("/admin/routing/policy/graph/counts/").json()
    assert (counts["Event"], counts["Department"]) == (240, 4)


def test_route_follows_a_duty_that_moved_and_answers_every_line(model, monkeypatch):
    bus = {"board": "区长信箱", "title": "公交", "text": "5路公交车老是脱班"}
    odd = [{"text": "😀"}, {"board": "别处", "title": "孩子落户", "text": None}, {"text": "路" * 10_000}]
    replies = route(monkeypatch, bus, b"{", b"", b"\xff\xff", {"text": 3}, {}, *odd)
    assert replies[0]["departments"][:2] == ["交通局", "建设局"]
    assert [bool(reply.get("error")) for reply in replies] == [False, *[True] * 5, False, False, False]
    assert replies[-2]["departments"][0] == "公安局"


def test_evaluate_counts_a_department_that_it_never_heard_of_as_a_miss(model, tmp_path):
    rows = [asdict(letter) for letter in office_letters()[-5:]]
    rows[0]["department"], rows[1]["department"] = None, "气象局"
    (path := tmp_path / "letters.jsonl").write_text("\n".join(json.dumps(row, default=str) for row in rows))
    result = json.loads(run("evaluate", path, "--part", "routing", "--json"))
    assert (result["letters"], result["hits_at_1"], result["hits_at_3"]) == (4, 75, 75)
    assert [failure["line"] for failure in result["failures"]] == [2]


def test_a_new_department_is_suggested_at_once_but_never_assigned_alone(model, departments, ticket):
    Policy.objects.create(precision=90)
    Duty.objects.create(
        department=Department.objects.create(name="气象局"), text="发布台风暴雨预警和天气预报。"
    )
    asked = ticket("台风暴雨预警在哪里发布")
    assert choices_for(asked, with_letters=True)[0].name == "气象局"
    assert assign_automatically() == 1 and Ticket.objects.get().department is None
    departments["教育局"].delete()
    assert "教育局" not in [each.name for each in choices_for(ticket("幼儿园学费太贵"), with_letters=True)]


def test_automatic_assignment_is_off_then_only_when_sure_and_teaches_once_checked(
    model, departments, ticket, admin_user
):
    sure, vague, taken = ticket("身份证丢了怎么补办？"), ticket("随便说说"), ticket("身份证丢了怎么补办？")
    handling.assign(taken.pk, departments["教育局"], None, author=admin_user)
    handling.assign(taken.pk, None, None, author=admin_user)
    assert assign_automatically() == 0
    Policy.objects.create(precision=90)
    assert (assign_automatically(), assign_automatically()) == (2, 0)
    now = dict(Ticket.objects.values_list("pk", "department__name"))
    assert [now[each.pk] for each in (sure, vague, taken)] == ["公安局", None, None]

    def taught():
        return [each.department for each in latest_examples(999) if each.key == f"ticket-{sure.pk}"]

    assert taught() == []
    choose(sure.pk, departments["公安局"], seen=None, author=admin_user)
    assert taught() == [departments["公安局"].pk]


def test_a_correction_stops_the_same_mistake_before_any_training(model, departments, ticket):
    again = ticket("身份证丢了怎么补办？")
    assert advising.advise(advising.adviser(), again).safe_at
    ticket(again.question, department=departments["教育局"])
    advice = advising.advise(advising.adviser(), again)
    assert (advice.suggestions[0].department, advice.safe_at) == (departments["教育局"].pk, [])


def test_a_damaged_model_gives_way_to_similar_letters(model, settings, monkeypatch):
    for root in (settings.MEDIA_ROOT, settings.HOME / "cache"):
        (root / "models" / str(model.folder) / "past.npz").unlink(missing_ok=True)
    advising.ROUTER.forget()
    assert route(monkeypatch, {"text": "转学要办什么手续"})[0]["departments"][0] == "教育局"
    assert ModelVersion.objects.get().problem


def test_too_few_examples_and_a_bad_corpus_are_refused_clearly(departments, request, settings):
    with pytest.raises(CommandError, match="Too few examples"):
        run("train", "routing")
    request.getfixturevalue("letters")
    settings.EVENT_CORPUS = "missing.jsonl"
    with pytest.raises(CommandError, match="WENBAN_EVENT_CORPUS"):
        run("train", "routing")


def test_training_is_asked_for_once_and_again_after_a_duty_changed(letters, departments, settings):
    settings.AUTO_TRAIN = True
    upkeep.train_when_due()
    Job.objects.update(state=Job.State.DONE, started_at=timezone.now())
    Duty.objects.create(department=departments["公安局"], text="负责户籍管理。")
    upkeep.train_when_due()
    assert Job.objects.count() == 1
    Job.objects.update(started_at=timezone.now() - timedelta(hours=2))
    Batch.objects.update(created_at=timezone.now() - timedelta(hours=3))
    Duty.objects.update(updated_at=timezone.now() - timedelta(hours=1))
    upkeep.train_when_due()
    assert Job.objects.filter(state=Job.State.QUEUED).count() == 1


def test_a_quiet_office_still_trains_every_month(letters, settings):
    settings.AUTO_TRAIN = True
    Batch.objects.update(created_at=timezone.now() - timedelta(days=99))
    last = Job.objects.create(part=jobs.ROUTING, state=Job.State.DONE)
    for days, runs in (29, 1), (31, 2):
        Job.objects.filter(pk=last.pk).update(started_at=timezone.now() - timedelta(days=days))
        upkeep.train_when_due()
        assert Job.objects.count() == runs


def test_too_many_corrections_pause_automatic_assignment_until_the_next_model(
    model, departments, ticket, admin_client, admin_user
):
    Policy.objects.create(precision=90)
    wrong = [ticket("身份证丢了怎么补办？") for _ in range(5)]
    assign_automatically()
    for each in wrong:
        assert not is_braked(90)
        choose(each.pk, departments["教育局"], seen=None, author=admin_user)
    ticket("路灯不亮了？")
    assert assign_automatically() == 0 and "已暂停" in admin_client.get("/admin/routing/policy/").text
    save_model(jobs.ROUTING, _trained["folder"])
    assert assign_automatically() == 1


def test_a_model_that_nothing_replaces_goes_with_its_event_graph(model, settings, monkeypatch):
    newer = advising.ROUTER.replace(**_trained)
    graph = weakref.ref(event_graph(advising.adviser().router))
    assert set(newer.provenance.keys) == set(advising.ROUTER.current().learnt)
    Letter.objects.first().delete()
    assert forgetting.forget_deleted() == 1 and any(settings.MEDIA_ROOT.rglob("event_graph-*"))
    Provenance.objects.update(outdated_at=timezone.now() - forgetting.DELETE_AFTER)
    assert "Models deleted" in run("tidy_up")
    assert not [*settings.HOME.rglob("event_graph-*"), *settings.HOME.rglob(f"{newer.folder}/*")]
    advising.ROUTER.forget()
    advising.let_go_of_deleted()
    gc.collect()
    assert graph() is None
    assert route(monkeypatch, {"text": "转学要办什么手续"})[0]["departments"][0] == "教育局"
