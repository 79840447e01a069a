import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.utils import timezone

from chatbot import commands
from chatbot.home import secret_key
from chatbot.ops.backup import restoring
from chatbot.ops.backup.command import working_on


class Command(commands.Command):
    help = "Load a backup from this release or an earlier one, into SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--replace", action="store_true", help="delete the data that this home holds")
        mode.add_argument("--check", action="store_true", help="only read the backup through")

    def handle(self, *args: Any, file: Path, replace: bool, check: bool, **options: Any) -> None:
        with working_on(file):
            manifest = restoring.check(file) if check else restoring.restore(file, replace=replace)
        backup = f"backup of {timezone.localtime(manifest.made_at):%Y-%m-%d %H:%M}"
        self.stdout.write(f"The {backup} is {'whole' if check else 'restored'}: {manifest}.")
        if not check and os.environ.get("WENBAN_SECRET_KEY", "") not in ("", secret_key(settings.SHARED)):
            self.stderr.write(
                "WENBAN_SECRET_KEY is not the backup's key, so citizens' ticket links will not open. "
                f"Set it, on every host, to the text of {settings.SHARED / 'secret_key'}."
            )
