"""No container runs here: this checks the file with Compose itself, and its settings with Wenban."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from benchmarks.cluster.processes import program
from tests.chatbot.ops.command import wenban

DEPLOY = Path(__file__).parents[2] / "deploy"

pytestmark = pytest.mark.services


def compose_config(**variables):
    command = [program("docker-compose"), "--env-file", "example.env", "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, cwd=DEPLOY, env=env, capture_output=True, text=True)


def test_there_is_no_default_password():
    refused = compose_config()
    assert (refused.returncode, "_PASSWORD" in refused.stderr) == (1, True)


def test_only_nginx_is_published_and_the_settings_are_fit_for_tls(tmp_path):
    passwords = dict.fromkeys(("POSTGRES_PASSWORD", "REDIS_PASSWORD", "NEO4J_PASSWORD"), "0123456789abcdef")
    services = json.loads(compose_config(**passwords).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]
    settings = {name.removeprefix("WENBAN_"): value for name, value in services["web"]["environment"].items()}
    assert settings["TRUSTED_PROXIES"] == services["nginx"]["networks"]["default"]["ipv4_address"]

    # The services' host names mean nothing here.
    own = {
        name: value for name, value in settings.items() if name == "PUBLIC_URL" or not name.endswith("_URL")
    }
    checked = wenban(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **own | {"SHARED": tmp_path})
    assert checked.returncode == 0, checked.stderr
    known = (DEPLOY.parent / "chatbot" / "settings.py").read_text()
    assert [name for name in settings if f'"{name}"' not in known] == []
