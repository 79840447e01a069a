import re
import subprocess
import sys

from django.core.management import get_commands

from chatbot.cli import USAGE


def test_the_help_lists_every_command_of_ours_and_none_that_is_missing():
    listed = set(re.findall(r"^  (\w+)", USAGE, re.MULTILINE))
    ours = {name for name, app in get_commands().items() if app.startswith("chatbot")}
    assert ours <= listed <= set(get_commands())


def test_the_help_does_not_wait_for_django():
    command = [sys.executable, "-X", "importtime", "-m", "chatbot", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "import_guide" in done.stdout
    assert "django" not in done.stderr
