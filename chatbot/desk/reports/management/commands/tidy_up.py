from typing import Any

from chatbot import commands
from chatbot.desk.reports.upkeep import tidy_up
from chatbot.training.forgetting import forget_deleted


class Command(commands.Command):
    help = "Count new turns for the reports and delete expired chats. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        counted, deleted = tidy_up()
        self.stdout.write(f"Turns counted: {counted}. Turns deleted: {deleted}.")
        if models := forget_deleted():
            self.stdout.write(f"Models deleted, since they held deleted records: {models}.")
