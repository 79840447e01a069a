from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.desk.letters.importing import import_letters
from nlp.json_lines import MAX_BYTES
from nlp.letters import LetterFileError, read_letters


class Command(commands.Command):
    help = "Add past letters and their replies from a JSON Lines file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            letters = read_letters(commands.read_file(file, MAX_BYTES))
        except LetterFileError as error:
            raise CommandError(f"{file.name}: {error}") from error
        imported = import_letters(letters, file.name)
        self.stdout.write(
            f"Added {imported.added} letters; {len(letters) - imported.added} were there already."
        )
