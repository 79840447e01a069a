from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from chatbot import commands
from chatbot.ops.backup.command import working_on
from chatbot.ops.backup.saving import back_up


class Command(commands.Command):
    help = "Write the database, the models and the secret key to one file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", default=Path(), help="a new ZIP file, or a folder for one"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if not file.suffix and not file.exists():
            # Taken for a file's name, it would make every later run of the same command fail.
            with working_on(file):
                file.mkdir(mode=0o700)
        if file.is_dir():
            file /= f"wenban-{timezone.localtime():%Y%m%d-%H%M%S}.zip"
        with working_on(file):
            manifest = back_up(file)
        self.stdout.write(f"Wrote {file}: {manifest}. It holds citizens' messages and the secret key.")
