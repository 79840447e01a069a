from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from chatbot import commands, progress
from chatbot.incidents import extracting
from chatbot.incidents.library import add_reports, incident_graph
from chatbot.incidents.reading import ReportFileError, read_reports, warning_of_undated
from nlp.json_lines import MAX_BYTES


class Command(commands.Command):
    help = "Add incident reports to the incident graph: JSON Lines, or documents of one report each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+")
        parser.add_argument("--category", help='only the lines whose "category" is this, such as 交通事故')

    def handle(self, *args: Any, files: list[Path], category: str | None, **options: Any) -> None:
        if not settings.INCIDENTS:
            raise CommandError("The incident graph is off. Set WENBAN_INCIDENTS=on.")
        try:
            read = (read_reports(commands.read_file(file, MAX_BYTES), file.name) for file in files)
            reports = [each for reports in read for each in reports if category in (None, each.category)]
            if not reports:
                raise CommandError(f"No report has the category {category}.")
            added = add_reports(reports)
        except ReportFileError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Added {added} reports; {len(reports) - added} were there already.")
        if warning := warning_of_undated(reports):
            self.stderr.write(warning)

        if waiting := extracting.waiting().count():
            if extractor := extracting.EXTRACTOR.current():
                done = 0
                for done, _ in enumerate(extracting.extract_waiting(extractor), 1):
                    progress.report("events", min(done / waiting, 1))
                self.stdout.write(f"Extracted the events of {done} reports.")
            else:
                self.stdout.write(f"{waiting} reports have no events until `wenban train incidents` has run.")
        incident_graph()
