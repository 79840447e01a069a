import json
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.training import jobs
from nlp.questions import MAX_BYTES


class Command(commands.Command):
    help = "Score the live model on a file of labelled questions or letters, and list the failures."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--part", choices=jobs.PARTS, default=jobs.UNDERSTANDING)
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")

    def handle(self, *args: Any, file: Path, part: str, as_json: bool, **options: Any) -> None:
        try:
            result = import_module(jobs.PARTS[part]).evaluate(commands.read_file(file, MAX_BYTES))
        except ValueError as error:
            raise CommandError(f"{file.name}: {error}") from error
        except jobs.TrainingError as error:
            raise CommandError(error) from error
        if as_json:
            self.stdout.write(json.dumps(result, ensure_ascii=False))
            return
        for failure in result.pop("failures", ()):
            self.stdout.write(
                "line {line}: {text!r}\n  expected {expected}, got {status} {given}".format(**failure)
            )
        self.stdout.write("  ".join(f"{name} {value}" for name, value in result.items()))
