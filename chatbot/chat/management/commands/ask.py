from typing import Any

from django.core.management.base import CommandError, CommandParser

from chatbot import commands
from chatbot.chat.incoming import answer_json
from chatbot.chat.service import take_turn


class Command(commands.Command):
    help = "Print the reply to a question as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("question", nargs="?")
        parser.add_argument("--conversation", help="the token of an earlier reply, to follow it up")
        parser.add_argument(
            "--jsonl", action="store_true", help='reply to each {"text": ...} line on standard input'
        )

    def handle(
        self, *args: Any, question: str | None, conversation: str | None, jsonl: bool, **_: Any
    ) -> None:
        if jsonl == (question is not None):
            raise CommandError("Give either a question or --jsonl.")
        if question is not None:
            self.print_json(take_turn(question, conversation))
            return
        self.reply_to_lines(answer_json)
