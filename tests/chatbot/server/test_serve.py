"""`wenban serve` as a real process, from the checkout and as installed."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.servers.services import wait_until

ROOT = Path(__file__).parents[3]
WENBAN = [sys.executable, str(ROOT / "manage.py")]


def environment(home, **settings):
    outer = {name: value for name, value in os.environ.items() if not name.startswith(("WENBAN_", "DJANGO_"))}
    return outer | {f"WENBAN_{name}": str(value) for name, value in {"HOME": home, **settings}.items()}


@contextmanager
def serving(command, home, **settings):
    """Gives the address, and a function that kills the server and returns the rest of what it printed."""
    arguments = [*command, "serve", "--port", "0"]
    env = environment(home, **settings)
    with subprocess.Popen(
        arguments, env=env, cwd=home.parent, stdout=subprocess.PIPE, text=True, process_group=0
    ) as server:

        def kill(signal_for_all=None):
            if signal_for_all:
                os.killpg(server.pid, signal_for_all)
            else:
                server.kill()
            # The pipe closes only once the worker and its training process have gone too.
            return server.stdout.read()

        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0], kill
        finally:
            server.kill()


def ask(address, text):
    request = Request(
        f"{address}/api/v1/ask", json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
    )
    return json.load(urlopen(request))


def query(home, sql):
    with closing(sqlite3.connect(home / "wenban.sqlite3")) as database:
        return database.execute(sql).fetchall()


def check_first_start(command, home):
    with serving(command, home) as (address, kill):
        assert ask(address, "夫妻投靠要什么材料")["source"]["sample"]
        for page in ("/", "/admin/login/"):
            assets = re.findall(r'"(/static/[^"]+)"', urlopen(address + page).read().decode())
            assert {urlopen(address + asset).status for asset in assets} == {200}
        password = re.search(r"password: (\S+)", kill())[1]
    assert PBKDF2PasswordHasher().verify(password, query(home, "select password from auth_user")[0][0])


def test_first_start_then_background_training_that_outlives_every_stop(tmp_path, tiny_encoder):
    home = tmp_path / "home"
    check_first_start(WENBAN, home)
    assert [path.stat().st_mode & 0o077 for path in (home, home / "secret_key")] == [0, 0]

    (guide := tmp_path / "指南.csv").write_text("事项名称,所需材料\n夫妻投靠,结婚证\n", "utf-8")
    with serving(WENBAN, home, ENCODER=tiny_encoder) as (address, kill):
        subprocess.run([*WENBAN, "import_guide", guide, "--publish"], env=environment(home), check=True)
        # The sample answers for as long as the server is loading the new release.
        wait_until(lambda: not ask(address, "夫妻投靠要什么材料")["source"]["sample"])
        assert ask(address, "夫妻投靠要什么材料")["text"] == "结婚证"
        wait_until(lambda: query(home, "select state from training_job") == [("running",)])
        assert "password" not in kill()
    assert query(home, "select state, attempts from training_job") == [("queued", 0)]

    # Ctrl-C and a service manager signal every process at once.
    for stop in (signal.SIGINT, signal.SIGTERM):
        with serving(WENBAN, home, ENCODER=tiny_encoder) as (address, kill):
            wait_until(lambda: query(home, "select state from training_job") == [("running",)])
            kill(stop)
        assert query(home, "select state, attempts from training_job") == [("queued", 0)]

    with serving(WENBAN, home, ENCODER=tmp_path) as (address, kill):
        wait_until(lambda: query(home, "select state from training_job") == [("failed",)])
        assert "cannot load the encoder" in query(home, "select message from training_job")[0][0]
        assert ask(address, "夫妻投靠要什么材料")["model"] == "starter"


def test_a_busy_port_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [*WENBAN, "serve", "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(arguments, env=environment(tmp_path), capture_output=True, text=True)
    assert (ended.returncode, "Choose another with --port" in ended.stderr) == (1, True)


def test_the_web_process_never_imports_torch(tmp_path):
    script = "import sys, chatbot.asgi, chatbot.urls; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], env=environment(tmp_path), cwd=ROOT).returncode == 0


@pytest.mark.downloads
def test_a_plain_install_from_git_serves_outside_the_checkout(tmp_path):
    """pip builds the wheel from the URL, so this covers both."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    install = [tmp_path / "venv/bin/pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}"]
    subprocess.run(install, check=True)
    check_first_start([tmp_path / "venv/bin/wenban"], tmp_path / "home")
