"""How fast the staff pages open with a million stored turns, and what retention costs the chat.

    python -m benchmarks.million_turns [--turns N] [--home FOLDER]

A million turns take about 4 GB of temporary disk.
"""

import argparse
import http.client
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.common import enter
from benchmarks.served import Served

LIMIT_SECONDS = 1.0
VISITS = 5
CSRF_TOKEN = "0" * 32
CHAT_TURNS = 2000


def pages() -> dict[str, tuple[str, str | None]]:
    """By name: the address, and the body if it is a POST. The queue opens with its page and first group."""
    from django.urls import reverse
    from django.utils import timezone

    today = timezone.localdate()
    year = f"?first={today - timedelta(365)}&last={today}"
    return {
        "review queue, page": (reverse("review:queue"), None),
        "review queue, largest group": (reverse("review:decide"), "action="),
        "dashboard, 366 days": (reverse("reports:dashboard") + year, None),
        "dashboard, 30 days": (reverse("reports:dashboard"), None),
        "export, 366 days": (reverse("reports:export") + year, None),
    }


@contextmanager
def serving(home: Path, **settings: object) -> Iterator[http.client.HTTPConnection]:
    """A newly started server, so that no staff page is warm. One connection carries every request."""
    with Served(home, **settings) as served:
        yield http.client.HTTPConnection(urlsplit(served.address).netloc, timeout=120)


def seconds(
    server: http.client.HTTPConnection, path: str, cookie: str = "", body: str | None = None
) -> float:
    started = time.perf_counter()
    headers = {"Cookie": f"csrftoken={CSRF_TOKEN}; {cookie}", "X-CSRFToken": CSRF_TOKEN}
    server.request("POST" if body else "GET", path, body, headers)
    response = server.getresponse()
    response.read()
    if response.status != 200:
        sys.exit(f"{path}: HTTP {response.status}")
    return time.perf_counter() - started


def time_chat(server: http.client.HTTPConnection, name: str) -> None:
    body = json.dumps({"text": "身份证丢了补办要带什么"})
    times = [1000 * seconds(server, "/api/v1/ask", body=body) for _ in range(CHAT_TURNS + 1)][1:]
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{name:<28}median {median:.1f} ms, 99th percentile {p99:.1f} ms, slowest {max(times):.1f} ms")


def run(home: Path, turns: int) -> bool:
    from benchmarks.stored_turns import DAYS, admin_cookie, fill
    from chatbot.chat.models import Turn

    fill(turns)
    cookie, slowest = admin_cookie(), 0.0
    with serving(home) as server:
        for name, (path, body) in pages().items():
            first, *later = (seconds(server, path, cookie, body) for _ in range(VISITS))
            print(f"{name:<28}first {1000 * first:.0f} ms, then {1000 * statistics.median(later):.0f} ms")
            slowest = max(slowest, first, *later)
        time_chat(server, "chat")
    oldest = Turn.objects.earliest("pk").pk
    with serving(home, KEEP_DAYS=DAYS // 2) as server:
        time_chat(server, "chat, while half expires")
        print(f"{Turn.objects.earliest('pk').pk - oldest:,} turns were deleted meanwhile")
    return slowest < LIMIT_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1_000_000, help="a million need about 4 GB of disk")
    parser.add_argument("--home", type=Path, help="a new folder to fill and keep; default is a temporary one")
    arguments = parser.parse_args()
    if arguments.home and arguments.home.exists():
        parser.error("--home must not exist yet: this adds made-up chats and deletes old ones")
    with tempfile.TemporaryDirectory(prefix="wenban-million-") as scratch:
        enter(home := arguments.home or Path(scratch))
        if not run(home, arguments.turns):
            sys.exit(f"A page took {LIMIT_SECONDS:g} s or more.")


if __name__ == "__main__":
    main()
