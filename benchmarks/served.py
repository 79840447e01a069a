"""`wenban serve` in a home of its own, and an admin who uses its forms over HTTP."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
from lxml import html

WENBAN = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
NEW_TOKEN = """
from chatbot.security import api_tokens
print(api_tokens.issue(api_tokens.holders().get(username="admin"), "benchmark"))
"""


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def _multipart(filename: str, data: bytes, values: dict[str, str]) -> tuple[bytes, str]:
    """The body and its type."""
    boundary = secrets.token_hex()
    parts = {f'name="{name}"': value.encode() for name, value in values.items() if name != "file"}
    parts[f'name="file"; filename="{filename}"'] = data
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {name}\r\n\r\n".encode() + value + b"\r\n"
        for name, value in parts.items()
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


class Served:
    def __init__(self, home: Path, **settings: object) -> None:
        """`settings` are WENBAN_ variables, without that prefix."""
        home.mkdir(exist_ok=True)
        self.home = home
        own = {name: value for name, value in os.environ.items() if not name.startswith("WENBAN_")}
        self.environment = own | {
            "DJANGO_SETTINGS_MODULE": "chatbot.settings",
            "WENBAN_HOME": str(home),
            "WENBAN_AUTO_TRAIN": "off",
            "WENBAN_RATE_LIMIT": "off",
        }
        self.environment |= {f"WENBAN_{name}": str(value) for name, value in settings.items()}
        self.log = home / "serve.log"
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def __enter__(self) -> Self:
        printed = self.start()
        try:
            # Only the first start of an office shows one.
            if password := printed.get("Admin password", ""):
                self.sign_in(password)
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def sign_in(self, password: str) -> None:
        self.password = password
        self.submit(self.open("/admin/").forms[0], username="admin", password=password)

    def start(self) -> dict[str, str]:
        """What the server printed about itself."""
        output = self.home / "serve.out"
        with output.open("w") as file, self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*WENBAN, "serve", "--port", "0"],
                env=self.environment,
                stdout=file,
                stderr=log,
                start_new_session=True,
            )
        while "Admin: " not in output.read_text():
            if self.process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.1)
        self.address = re.findall(r"Chat: +(\S+)", output.read_text())[0]
        # It has printed everything by the time it serves a page.
        self.open("/")
        return dict(re.findall(r"(.+): (.+)", output.read_text()))

    def kill(self) -> None:
        """Kills it, with the worker that it started."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def children(self, command: str) -> list[psutil.Process]:
        """Those that run `serve` or `worker`."""
        return [child for child in psutil.Process(self.process.pid).children() if command in child.cmdline()]

    def peak_megabytes(self) -> float:
        return peak_megabytes(self.process.pid)

    def command(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([*WENBAN, *arguments], env=self.environment, capture_output=True, check=False)

    def shell(self, code: str) -> str:
        """What the code prints, when run on this host."""
        ended = self.command("shell", "--no-imports", "--command", code)
        if ended.returncode:
            raise RuntimeError(ended.stderr.decode())
        return ended.stdout.decode().strip()

    def use_admin_api(self) -> None:
        self.browser.addheaders = [("Authorization", f"Bearer {self.shell(NEW_TOKEN)}")]

    def _send(self, address: str, body: bytes | None = None, kind: str = "") -> Any:
        request = Request(urljoin(self.address, address), body, {"Content-Type": kind} if kind else {})
        return self.browser.open(request, timeout=300)

    def open(self, address: str, body: bytes | None = None, kind: str = "") -> Any:
        with self._send(address, body, kind) as response:
            return html.fromstring(response.read().decode(), base_url=response.url)

    def submit(self, form: Any, **values: str) -> Any:
        return self.open(form.action or form.base_url, urlencode(dict(form.form_values()) | values).encode())

    def finish(self, page: Any) -> Any:
        """Waits as the page's script does."""
        while watching := page.xpath("//@data-progress"):
            while not self.get(watching[0])["finished"]:
                time.sleep(0.25)
            page = self.open(page.base_url)
        return page

    def submit_file(self, form: Any, filename: str, data: bytes, **values: str) -> Any:
        return self.open(form.base_url, *_multipart(filename, data, dict(form.form_values()) | values))

    def upload(self, filename: str, data: bytes, replacing: str = "/") -> Any:
        """The finished preview, with the columns as guessed and no units added."""
        form = self.open("/admin/guides/upload/").xpath("//form[@enctype]")[0]
        page = self.finish(self.submit_file(form, filename, data, target=replacing))
        # Prose has no columns.
        if not page.base_url.endswith("/columns/"):
            return page
        form = page.xpath("//form[.//select]")[0]
        units = {name: "-" for name in form.xpath(".//select/@name") if name.startswith("unit")}
        return self.finish(self.submit(form, **units))

    def approve(self, preview: Any) -> Any:
        return self.submit(preview.xpath("//form[contains(@action, '/publish/')]")[0])

    def publish(self, preview: Any) -> None:
        if not self.finish(self.approve(preview)).base_url.endswith("/admin/"):
            raise RuntimeError("The draft was not published")

    def roll_back(self) -> None:
        self.finish(self.submit(self.open("/admin/").xpath("//form[contains(@action, '/restore/')]")[0]))

    def ask(self, text: str, conversation: str | None = None) -> dict[str, Any]:
        return self.post("/api/v1/ask", text=text, conversation=conversation)

    def download(self, address: str) -> bytes:
        with self._send(address) as response:
            return bytes(response.read())

    def get(self, address: str) -> Any:
        return json.loads(self.download(address))

    def post_file(self, address: str, filename: str, data: bytes) -> Any:
        with self._send(address, *_multipart(filename, data, {})) as response:
            return json.load(response)

    def post(self, address: str, **body: object) -> dict[str, Any]:
        with self._send(address, json.dumps(body).encode(), "application/json") as response:
            return dict(json.load(response))
