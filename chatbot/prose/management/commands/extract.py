from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.prose.reading import read_file
from kg.export import to_csv
from kg.prose.extraction import Extraction
from kg.prose.usage import unused
from kg.readers import MAX_BYTES, GuideError, read_guide
from kg.readers.reading import excerpt


class Command(commands.Command):
    help = (
        "Print the rows found in a notice or regulation (docx, PDF, HTML or text) as CSV. Nothing is stored."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        data, name = commands.read_file(file, MAX_BYTES), commands.storable_name(file).name
        try:
            result = read_file(data, name, lambda: read_guide(data, name))
        except GuideError as error:
            raise CommandError(f"{name}: {error}") from error
        self.stdout.write(to_csv(result.rows), ending="")
        if isinstance(result, Extraction):
            self._report(result, everything=options["verbosity"] > 1)

    def _report(self, extraction: Extraction, *, everything: bool) -> None:
        text = extraction.document.text
        used = [s for found in extraction.found for its in (found.names, *found.places.values()) for s in its]
        left = unused(text, [*extraction.headings, *used])
        lines = [str(notice) for notice in extraction.document.notices]
        if left:
            count = sum(end - start for start, end in left)
            lines.append(
                f"{count} of {len(text)} characters went unused"
                + (":" if everything else "; -v 2 lists them.")
            )
            lines += [f"  {excerpt(text[start:end])}" for start, end in left if everything]
        for line in lines:
            self.stderr.write(line, self.style.WARNING)
