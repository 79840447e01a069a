"""Backup, restore and doctor, with many stored turns."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.common import show, wenban
from benchmarks.flows.inputs import json_lines, records
from benchmarks.flows.timing import run
from benchmarks.flows.trial import Trial
from benchmarks.served import Served
from tests.servers.services import Postgres


def backups(trial: Trial) -> None:
    file, other = trial.folder / "office.zip", trial.folder / "restored"
    with trial.office(trial.sample_home) as office:
        wenban(office.home, "ask", "--jsonl", feed=json_lines(records("questions", 1000)))
        for turns in sorted(trial.amounts(1000, 100_000, 1_000_000)):
            _copy_turns(database := office.home / "wenban.sqlite3", turns)
            size = f"{turns:,} turns"
            file.unlink(missing_ok=True)
            run(f"backup, {size}", office, "backup", file)
            show(
                "size in MB", {"database": database.stat().st_size >> 20, "backup": file.stat().st_size >> 20}
            )
            run(f"restore, {size}", Served(other), "restore", file)
            shutil.rmtree(other)
            run(f"doctor, {size}", office, "doctor")
    if trial.postgres:
        with Postgres() as postgres:
            on_postgres = Served(other, DATABASE_URL=postgres.new_database())
            run(f"restore into PostgreSQL, {size}", on_postgres, "restore", file)
            run(f"backup from PostgreSQL, {size}", on_postgres, "backup", trial.folder)


def _copy_turns(path: Path, turns: int) -> None:
    """Over and over, each as a conversation of its own, until there are this many."""
    with closing(sqlite3.connect(path)) as database, database:
        found = database.execute("SELECT name FROM pragma_table_info('chat_turn') WHERE NOT pk")
        columns = ", ".join(name for (name,) in found)
        copied = columns.replace("conversation", "lower(hex(randomblob(16)))")
        while (missing := turns - database.execute("SELECT count(*) FROM chat_turn").fetchone()[0]) > 0:
            database.execute(
                f"INSERT INTO chat_turn ({columns}) SELECT {copied} FROM chat_turn LIMIT {missing}"
            )
