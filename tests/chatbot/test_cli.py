import re
import subprocess
import sys

from django.conf import settings
from django.core import checks
from django.core.management import get_commands
from django.urls import reverse
from django.utils.module_loading import import_string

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


def test_a_command_that_answers_nothing_loads_no_model_and_no_admin_page():
    command = [sys.executable, "-X", "importtime", "-m", "chatbot", "backup", "--help"]
    imported = set(re.findall(r"\| +(\S+)", subprocess.run(command, capture_output=True, text=True).stderr))
    assert "chatbot.ops.backup.saving" in imported
    assert not imported & {"numpy", "rjieba", "onnxruntime", "chatbot.guides.admin.users"}


def test_every_receiver_that_is_named_exists():
    sources = "".join(path.read_text() for path in settings.PACKAGE.rglob("apps.py"))
    named = re.findall(r'connect\(\s*\w+,\s*"([\w.]+)"', sources)
    assert named
    assert all(callable(import_string(path)) for path in named)


def test_the_admin_passes_djangos_checks():
    """They see only the pages that the URLs have loaded."""
    reverse("admin:auth_user_changelist")
    assert checks.run_checks(tags=["admin"]) == []
