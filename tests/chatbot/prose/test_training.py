import io
import json
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from chatbot.guides.publishing import SAMPLE_FILE
from chatbot.prose import reading, training
from chatbot.training.models import ModelVersion
from nlp.extraction import making
from nlp.extraction.composing import CASE, Composer, TableRow
from tests.kg.prose.files import NOTICES


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def tiny(transactional_db, settings, tiny_encoder, monkeypatch):
    settings.ENCODER = tiny_encoder
    monkeypatch.setattr(
        making, "Recipe", partial(making.Recipe, 160, replace(making.TUNING, learning_rate=3e-3))
    )
    monkeypatch.setattr("nlp.extraction.validation.PASSAGES", 20)
    yield
    reading.trained.forget()


def test_composed_prose_is_labelled_by_the_table():
    rows = [TableRow("夫妻投靠", {"materials": "1.结婚证；", "fee": "每证十元。"})]
    passages = Composer(rows).passages(50)
    found = {
        (passage.text[slice(*subject)], relation, passage.text[slice(*target)][:3])
        for passage in passages
        for subject, relation, target in passage.triples
    }
    assert found == {("夫妻投靠", "materials", "结婚证"), ("夫妻投靠", "fee", "每证十")}
    assert {p.text[start:end] for p in passages for start, end, kind in p.spans if kind == CASE} == {
        "夫妻投靠"
    }


def test_trained_models_read_prose_once_they_score_well_enough(tiny, monkeypatch):
    assert not training.has_data()
    assert "read as before" in run("train", "extraction")
    assert not ModelVersion.objects.exists()

    monkeypatch.setattr(training, "LEAST_F1", 0)
    assert "reads prose" in run("train", "extraction")
    assert set(json.loads(run("evaluate", SAMPLE_FILE, "--part=extraction", "--json"))) == {
        "spans",
        "triples",
        "links",
    }
    tagger, seen = reading.trained.current().tagger, []
    monkeypatch.setattr(tagger, "tag", lambda text, tag=tagger.tag: seen.append(text) or tag(text))
    assert "居住地派出所。" in run("extract", NOTICES / "one_paragraph.txt")
    assert "办理地点：居住地派出所。" in seen


def test_a_parser_that_cannot_load_stops_training_with_the_setting_to_change(tiny, settings, tmp_path):
    settings.SPACY_MODEL = str(tmp_path / "absent")
    with pytest.raises(CommandError, match="WENBAN_SPACY_MODEL"):
        run("train", "extraction")


def test_reading_prose_imports_no_torch():
    code = "import sys, nlp.extraction.trained, kg.prose.formats.pdf; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
