"""A real server behind the nginx example, used and looked after as an office would."""

import json
import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace
from urllib.parse import quote, urlencode
from zipfile import ZipFile

import psutil
import pytest
from django.core.signing import Signer
from websockets.sync.client import connect

from chatbot.ops.backup.restoring import check
from tests.chatbot.ops.backup.test_round_trip import FIRST_FORMAT
from tests.chatbot.ops.command import wenban
from tests.chatbot.ops.test_probes import samples
from tests.chatbot.server.test_serve import WENBAN, environment
from tests.servers.nginx import Nginx
from tests.servers.services import free_port, wait_until

pytestmark = pytest.mark.services

QUESTION = "夫妻投靠要什么材料"
JSON = {"Content-Type": "application/json"}


@contextmanager
def running(home, log, arguments, settings):
    env = environment(home, AUTO_TRAIN="off", **settings)
    with (
        log.open("a") as file,
        subprocess.Popen([*WENBAN, *arguments], env=env, stdout=file, stderr=file) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["one process on SQLite", "several on PostgreSQL"])
def office(request, tmp_path_factory):
    folder, port, several = tmp_path_factory.mktemp("office"), free_port(), "several" in request.param
    home, log = folder / "home", folder / "log"
    with Nginx(port) as nginx, ExitStack() as processes:
        settings = {
            "PUBLIC_URL": nginx.url,
            "TRUSTED_PROXIES": "127.0.0.1",
            "METRICS_TOKEN": "secret",
            "ACCESS_LOG": "on",
        }
        if several:
            database = request.getfixturevalue("postgres").new_database()
            settings |= {"DATABASE_URL": database, "WEB_PROCESSES": 2, "OWN_WORKER": "off"}
        server = processes.enter_context(running(home, log, ["serve", "--port", str(port)], settings))
        wait_until(lambda: "Admin password" in log.read_text(), seconds=300)
        if several:
            processes.enter_context(running(home, log, ["worker"], settings))
        office = SimpleNamespace(nginx=nginx, port=port, log=log, server=server, several=several)
        office.wenban = lambda *arguments: wenban(home, *arguments, **settings)
        assert directly(office.port, "/readyz")[1] == "ready\n"
        yield office


def directly(port, path, headers=None):
    return send(HTTPConnection("127.0.0.1", port, timeout=300), path, None, headers)


def through_nginx(office, path, body=None, headers=None):
    return send(
        HTTPSConnection("127.0.0.1", office.nginx.port, context=office.nginx.tls), path, body, headers
    )


def send(connection, path, body, headers):
    connection.request("POST" if body else "GET", path, body, headers or {})
    response = connection.getresponse()
    return response, response.read().decode()


def post(office, path, **fields):
    return json.loads(through_nginx(office, path, json.dumps(fields), JSON)[1])


def open_socket(office, query=""):
    url = office.nginx.url
    return connect(
        f"{url.replace('https', 'wss')}/ws/chat{query}", ssl=office.nginx.tls, origin=url, proxy=None
    )


def metrics(office):
    return samples(directly(office.port, "/metrics", {"Authorization": "Bearer secret"})[1])


def test_chat_socket_and_stream_pass_through_tls(office):
    assert directly(office.nginx.plain_port, "/card/")[0].headers["Location"] == "https://127.0.0.1/card/"
    assert "max-age" in through_nginx(office, "/")[0].headers["Strict-Transport-Security"]
    with open_socket(office) as chat:
        chat.send(json.dumps({"text": QUESTION}))
        assert json.loads(chat.recv(60))["intent"] == "materials"
    asked = {"model": "wenban", "stream": True, "messages": [{"role": "user", "content": QUESTION}]}
    assert through_nginx(office, "/v1/chat/completions", json.dumps(asked), JSON)[1].endswith(
        "data: [DONE]\n\n"
    )
    hidden = [
        through_nginx(office, path, None, {"Authorization": "Bearer secret"})
        for path in ("/metrics", "/readyz")
    ]
    assert [response.status for response, _ in hidden] == [404, 404]


def test_an_admin_logs_in_and_may_upload_a_large_guide(office):
    cookie = through_nginx(office, "/admin/login/")[0].headers["Set-Cookie"].partition(";")[0]
    password = re.search(r"password: (\S+)", office.log.read_text())[1]
    form = urlencode(
        {"username": "admin", "password": password, "csrfmiddlewaretoken": cookie.partition("=")[2]}
    )
    headers = {
        "Cookie": cookie,
        "Origin": office.nginx.url,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    response, _ = through_nginx(office, "/admin/login/", form, headers)
    assert response.status == 302
    assert "Secure" in next(each for each in response.headers.get_all("Set-Cookie") if "sessionid" in each)
    # Django sends it to the login page. nginx would say 413.
    assert through_nginx(office, "/admin/guides/upload/", bytes(3 << 20))[0].status == 302


def test_metrics_add_up_every_process_and_forget_a_dead_one(office):
    def turns():
        return sum(value for name, value in metrics(office).items() if name[0] == "wenban_turns_total")

    def serving():
        connected = (
            each for each in psutil.net_connections("tcp") if each.raddr and each.laddr.port == office.port
        )
        return {each.pid for each in connected if each.status == "ESTABLISHED"} - {None}

    before, asked = turns(), 0
    with ExitStack() as sockets:
        while asked < 5 or len(serving()) < 1 + office.several:
            asked += 1
            assert asked < 200
            (chat := sockets.enter_context(open_socket(office))).send(json.dumps({"text": QUESTION}))
            chat.recv(60)
        assert {(turns(), metrics(office)["wenban_open_sockets",]) for _ in range(5)} == {
            (before + asked, asked)
        }
        if office.several:
            for child in office_children(office):
                child.kill()
            wait_until(lambda: len(office_children(office)) == 2)
            assert (turns(), metrics(office)["wenban_open_sockets",]) == (before + asked, 0)


def office_children(office):
    return [child for child in psutil.Process(office.server.pid).children() if child.status() != "zombie"]


def test_no_log_holds_words_or_tokens(office):
    said = "我离婚了 divorced"
    conversation = post(office, "/api/v1/ask", text=said)["conversation"]
    ticket = post(office, "/api/v1/tickets/open", conversation=conversation, text=said)["ticket"]
    query = f"?q={quote(said)}&token={ticket}"
    through_nginx(office, f"/{quote(said)}{query}", None, {"Referer": f"https://x/{query}"})
    through_nginx(office, f"/api/v1/{conversation}{query}", None, {"Host": "divorced"})
    through_nginx(office, f"/api/v1/ask{query}", f'{{"text": ["{said}"'.encode(), JSON)
    through_nginx(office, f"/api/v1/ask{query}", None, {"Content-Length": str(2 << 20)})
    directly(office.nginx.plain_port, f"/{query}")
    with open_socket(office, query) as chat:
        chat.send(said)
        chat.recv(60)
    with socket.create_connection(("127.0.0.1", office.port)) as raw:
        raw.sendall(f"{said}\r\n\r\n".encode())
        raw.recv(100)

    wait_until(lambda: " GET /ws 101 " in office.nginx.logs())
    logs = office.log.read_text() + office.nginx.logs()
    for kept in ("POST /api/v1/ask 200", "404 unknown", "POST /api/v1 200", "GET /api/v1 413"):
        assert kept in logs
    assert not [word for word in ("离婚", "%E6", "divorced", conversation[:32], ticket[:32]) if word in logs]


def test_a_backup_and_a_restore_while_serving(office, tmp_path):
    if office.several:
        # A server's own worker has the lowest priority, and on a busy machine may not have started yet.
        assert re.search(r"ok +worker", office.wenban("doctor").stdout)
    post(office, "/api/v1/ask", text=QUESTION)
    assert office.wenban("backup", tmp_path / "office.zip").returncode == 0
    assert check(tmp_path / "office.zip").tables["chat_turn"].rows > 0

    assert office.wenban("restore", FIRST_FORMAT, "--replace").returncode == 0

    def has_started_again():
        # The port stays open all the while.
        socket.create_connection(("127.0.0.1", office.port)).close()
        return office.log.read_text().count("Chat: ") == 2

    wait_until(has_started_again, seconds=300)
    assert directly(office.port, "/readyz")[1] == "ready\n"
    reply = post(office, "/api/v1/ask", text=QUESTION)
    assert reply["text"] == "结婚证"
    signer = Signer(key=ZipFile(FIRST_FORMAT).read("secret_key"), salt="wenban.conversation", sep=".")
    assert signer.unsign(reply["conversation"])
    assert office.log.read_text().count("A backup was restored") == 1 + office.several
    assert len(psutil.Process(office.server.pid).children()) == 1 + office.several
