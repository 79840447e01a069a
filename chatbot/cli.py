"""The `wenban` command."""

import atexit
import gc
import os
import sys

from chatbot.server.children import act_as_child

# `doctor` opens it by itself, in order to say what is wrong with it.
NEEDS_NO_DATABASE = {"help", "--help", "-h", "version", "--version", "makemigrations", "migrate", "doctor"}

# Django's own list takes seconds to load, and buries these among its developer commands.
USAGE = """\
usage: wenban COMMAND [options]

Running
  serve             Serve the chat and the admin
  worker            Run background jobs, apart from the server
  ask               Print the reply to a question
  route             Suggest departments for tickets

Content
  import_guide      Read a guide file into a draft, or publish it
  export_guide      Print the live guide as CSV
  extract           Print the rows found in a notice or regulation
  import_letters    Add past letters and their replies
  import_incidents  Add incident reports

Models
  import_questions  Add labelled questions
  train             Train in the foreground
  evaluate          Score the live model on a labelled file

Upkeep
  doctor            Check the services, files, models, disk and worker
  backup            Write everything to one file
  restore           Load a backup
  tidy_up           Count new turns and delete expired chats
  api_token         Make, list and revoke API tokens
  changepassword    Set an account's password

`wenban COMMAND --help` gives its options. `wenban help --commands` lists Django's commands too."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        sys.stdout.write(f"{USAGE}\n")
        return
    act_as_child()
    # At Python's 700, the collector walks the modules and a large guide's rows over and over as they load.
    gc.set_threshold(20_000)
    # And once more at the exit.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chatbot.settings")
    import django
    from django.core.management import execute_from_command_line

    if not NEEDS_NO_DATABASE.intersection([arguments[0], *arguments[-1:]]):
        django.setup()
        from chatbot.database import migrate_if_needed

        migrate_if_needed()
    execute_from_command_line(["wenban", *arguments])
