from typing import Any

from django.core.management import CommandError, CommandParser

from chatbot import commands
from chatbot.security import api_tokens
from chatbot.security.models import ApiToken


class Command(commands.Command):
    help = "Make, list and revoke the tokens with which other systems call the admin API."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="print a new token, once")
        create.add_argument("account", help="the token has this account's permissions")
        create.add_argument("--name", required=True, help="the system that will use it")
        actions.add_parser("list", help="print each token's number, account, name and state")
        actions.add_parser("revoke", help="end a token at once").add_argument("number", type=int)

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "create":
            self._create(options["account"], options["name"].strip())
        elif action == "list":
            for token in ApiToken.objects.select_related("user"):
                state = "revoked" if token.revoked_at else "active"
                self.stdout.write(f"{token.pk}\t{token.user}\t{token.name}\t…{token.ending}\t{state}")
        elif not api_tokens.revoke(ApiToken.objects.filter(pk=options["number"])):
            raise CommandError("No active token has that number. `wenban api_token list` shows them.")

    def _create(self, account: str, name: str) -> None:
        user = api_tokens.holders().filter(username=account).first()
        if user is None:
            raise CommandError(f"No active account is named {account}.")
        if not 0 < len(name) <= 100:
            raise CommandError("--name takes 1 to 100 characters.")
        self.stdout.write(api_tokens.issue(user, name))
