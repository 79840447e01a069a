import argparse
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands, progress
from chatbot.server.children import interrupt_when_stopped
from chatbot.training import jobs


class Command(commands.Command):
    help = "Train in the foreground. The new model goes live only if it validates no worse than the live one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("part", nargs="?", choices=jobs.PARTS, help="default: all that have data")
        parser.add_argument("--job", type=int, help=argparse.SUPPRESS)

    def handle(self, *args: Any, part: str | None, job: int | None, **options: Any) -> None:
        if job:
            with suppress(KeyboardInterrupt):
                interrupt_when_stopped()
                self.stdout.write(f"Training: {jobs.run(job, lambda share: None).message}")
            return
        problems = []
        # With no data at all, the first part says what is missing.
        for name in [part] if part else list(filter(jobs.has_data, jobs.PARTS)) or [jobs.UNDERSTANDING]:
            done = jobs.run(jobs.take_over(name).pk, partial(progress.report, name))
            if done.state == jobs.State.DONE:
                self.stdout.write(done.message)
                continue
            problems.append(done.message if part else f"{name}: {done.message}")
            # One part's fault must not keep the others from their new data.
            if done.state == jobs.State.CANCELLED:
                break
        if problems:
            raise CommandError("\n".join(problems))
