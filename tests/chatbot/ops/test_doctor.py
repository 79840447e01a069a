import io
import re
import shutil
from collections import namedtuple
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command

from chatbot.ops.heartbeat import beat
from chatbot.training.model_store import save_model
from chatbot.training.models import Job
from tests.chatbot.ops.command import wenban
from tests.servers.services import Postgres, Redis


def findings(printed):
    return {name: (level, text) for level, name, text in re.findall(r"(\S+) +(\S+) +(.*)", printed)}


def doctor():
    """What is not ok, and whether the command failed."""
    printed, failed = io.StringIO(), True
    with suppress(CommandError):
        call_command("doctor", stdout=printed)
        failed = False
    return {name: found for name, found in findings(printed.getvalue()).items() if found[0] != "ok"}, failed


@pytest.fixture
def free_bytes(monkeypatch):
    def set_free(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: namedtuple("Usage", "free")(free))

    set_free(1 << 40)
    return set_free


def test_a_new_office_gets_warnings_and_no_failure(sample_guide, free_bytes):
    found, failed = doctor()
    assert (set(found), failed) == ({"guide", "worker"}, False)
    beat()
    assert set(doctor()[0]) == {"guide"}


def test_each_fault_is_named(sample_guide, free_bytes, settings, tmp_path):
    (tmp_path / "weights").write_bytes(b"weights")
    model = save_model("routing", tmp_path)
    assert "models" not in doctor()[0]
    (settings.MEDIA_ROOT / "models" / str(model.folder) / "weights").write_bytes(b"damaged")
    free_bytes(1 << 20)
    Job.objects.create(part="understanding")
    settings.ENCODER = settings.LTP_MODEL = str(tmp_path / "missing")
    settings.LLM_MODEL = "no-url"
    found, failed = doctor()
    assert {name for name in found if found[name][0] == "FAIL"} == {
        "disk",
        "ltp",
        "models",
        "training",
        "worker",
    }
    assert (failed, found["llm"][0]) == (True, "warn")
    assert f"{model}: weights missing or damaged" in found["models"][1]


def test_real_services_up_and_down(neo4j_server, tmp_path):
    with Postgres() as postgres, Redis() as redis:
        urls = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "NEO4J_URL": neo4j_server.url}
        up = wenban(tmp_path, "doctor", **urls)
        assert up.returncode == 0, up.stdout
        assert "PostgreSQL" in findings(up.stdout)["database"][1]
        assert "Neo4j 5." in findings(up.stdout)["neo4j"][1]

        postgres.kill()
        redis.kill()
        urls["NEO4J_URL"] = neo4j_server.url.replace(neo4j_server.password, "mistyped")
        down = wenban(tmp_path, "doctor", **urls)
    assert (down.returncode, down.stderr.strip()) == (1, "CommandError: Failed: database, redis, neo4j.")
    assert findings(down.stdout)["disk"][0] != "FAIL"
    for password in (postgres.password, redis.password, neo4j_server.password, "mistyped"):
        assert password not in up.stdout + down.stdout
