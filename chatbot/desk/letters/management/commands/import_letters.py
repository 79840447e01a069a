from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation

from chatbot import commands
from chatbot.chat.service import clean_input
from chatbot.desk.letters import wording
from chatbot.desk.letters.importing import import_letters
from chatbot.desk.letters.publishing import publish_letters
from chatbot.desk.letters.reading import read_letter_file
from kg.readers import MAX_BYTES
from nlp.letters import LetterFileError


class Command(commands.Command):
    help = "Add past letters and their replies from a spreadsheet or a JSON Lines file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--publish", action="store_true", help="show citizens the replies that pass the automatic checks"
        )
        parser.add_argument(
            "--undated", type=date.fromisoformat, metavar="YYYY-MM-DD", help="the date of rows that have none"
        )

    @translation.override("en")
    def handle(self, *args: Any, file: Path, publish: bool, undated: date | None, **options: Any) -> None:
        try:
            reading = read_letter_file(commands.read_file(file, MAX_BYTES), file.name, undated)
        except LetterFileError as error:
            raise CommandError(f"{file.name}: {error}") from error
        for remark in reading.remarks:
            self.stdout.write(remark)
        imported = import_letters(reading.letters, file.name)
        self.stdout.write(wording.import_summary(len(reading.letters), imported.added))
        if publish:
            outcome = publish_letters(imported.letter_ids, None, clean_input(file.name))
            self.stdout.write(wording.publishing_summary(outcome))
