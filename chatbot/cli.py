"""The `wenban` command."""

import os
import sys

from chatbot.server.children import act_as_child

# `doctor` opens it by itself, in order to say what is wrong with it.
NEEDS_NO_DATABASE = {"help", "--help", "-h", "version", "--version", "makemigrations", "migrate", "doctor"}


def main() -> None:
    act_as_child()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chatbot.settings")
    import django
    from django.core.management import execute_from_command_line

    arguments = sys.argv[1:]
    if arguments and not NEEDS_NO_DATABASE.intersection([arguments[0], *arguments[-1:]]):
        django.setup()
        from chatbot.database import migrate_if_needed

        migrate_if_needed()
    execute_from_command_line(["wenban", *arguments])
