"""How long a backup and a restore take with many stored turns, and how much memory.

python -m benchmarks.backups [--turns N]
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter, sleep

import psutil

from benchmarks.common import enter, questions, show
from benchmarks.served import WENBAN
from tests.servers.services import Postgres


def fill(turns: int) -> None:
    """The engine's own replies to the model-written questions, copied over and over."""
    from django.db import connection

    from chatbot.chat.models import Turn
    from chatbot.chat.service import take_turn
    from chatbot.guides.publishing import publish_sample

    publish_sample()
    for question in questions("linyi_questions"):
        take_turn(question.text)
    columns = ", ".join(field.column for field in Turn._meta.fields if not field.primary_key)
    copied = columns.replace("conversation", "lower(hex(randomblob(16)))")
    while (missing := turns - Turn.objects.count()) > 0:
        connection.cursor().execute(
            f"INSERT INTO chat_turn ({columns}) SELECT {copied} FROM chat_turn LIMIT {missing}"
        )
    connection.close()


def timed(name: str, home: Path, *arguments: object, database: str = "") -> None:
    environment = os.environ | {"WENBAN_HOME": str(home), "WENBAN_DATABASE_URL": database}
    started, peak, cpu = perf_counter(), 0, 0.0
    process = psutil.Popen([*WENBAN, *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL)
    while process.status() != psutil.STATUS_ZOMBIE:
        peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        sleep(0.1)
    if process.wait():
        raise SystemExit(f"{name} failed")
    show(
        name,
        {"seconds": round(perf_counter() - started, 1), "cpu seconds": round(cpu, 1), "peak MB": peak >> 20},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1_000_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        enter(home := folder / "home")
        fill(given.turns)
        timed(f"backup of {given.turns:,} turns from SQLite", home, "backup", file := folder / "office.zip")
        show(
            "size in MB",
            {"database": (home / "wenban.sqlite3").stat().st_size >> 20, "backup": file.stat().st_size >> 20},
        )
        timed("restore into SQLite", folder / "sqlite", "restore", file)
        with Postgres() as postgres:
            database = postgres.new_database()
            timed("restore into PostgreSQL", folder / "other", "restore", file, database=database)
            timed("backup from PostgreSQL", folder / "other", "backup", folder, database=database)


if __name__ == "__main__":
    main()
