from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.desk.routing.advising import adviser
from chatbot.desk.routing.examples import has_departments
from nlp.json_lines import read_json_lines
from nlp.routing.advice import Adviser
from nlp.routing.requests import request_of

DEPARTMENTS_LISTED = 10


class Command(commands.Command):
    help = 'Print {"departments": [best first]} for each {"board", "title", "text"} line on standard input.'

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--jsonl", action="store_true", required=True, help="read and print JSON lines")

    def handle(self, *args: Any, **options: Any) -> None:
        if not has_departments():
            raise CommandError("Routing takes two departments or more. Run `wenban import_letters FILE`.")
        advising = adviser()
        if not advising.router:
            self.stderr.write("No routing model is trained: going by duty texts and similar letters alone.")
        self.reply_to_lines(lambda line: _routed(advising, line))


def _routed(advising: Adviser, line: bytes) -> dict[str, Any]:
    try:
        request = read_json_lines(
            line, lambda _, fields: request_of(fields), kind="letter", fault=ValueError
        )[0]
    except ValueError as error:
        return {
            "departments": [],
            "error": str(error).removeprefix("line 1: ").replace("the file", "the line"),
        }
    advice = advising.advise(request)
    names = [advising.names[each.department] for each in advice.suggestions[:DEPARTMENTS_LISTED]]
    return {"departments": names, "confidence": round(advice.confidence, 4)}
