import io
import os
import sys
import time

import pytest
from django.core.management import call_command

from chatbot import commands, progress, terminal
from chatbot.apart import run_apart


class Screen(io.StringIO):
    def isatty(self):
        return True

    def wait_for(self, text):
        deadline = time.monotonic() + 10
        while text not in self.getvalue():
            assert time.monotonic() < deadline, self.getvalue()
            time.sleep(0.01)

    def lines(self):
        """As they look once each carriage return has let later text cover earlier text."""
        for line in self.getvalue().split("\n"):
            shown = ""
            for part in line.split("\r"):
                shown = part + shown[len(part) :]
            yield shown.rstrip()


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(terminal, "REDRAW_SECONDS", 0.01)

    def run(work, stdout, stderr):
        class Command(commands.Command):
            def handle(self, *args, **options):
                work(self)

        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stdout)
            patch.setattr(sys, "stderr", stderr)
            call_command(Command(), no_color=True)

    return run


def test_a_terminal_shows_the_stage_and_is_left_with_only_the_output(run):
    screen = Screen()

    def work(command):
        screen.wait_for("working… 00:0")
        command.stdout.write("Read.")
        progress.report("vectors", 0.4)
        screen.wait_for("vectors:  40%")

    run(work, screen, screen)
    assert list(screen.lines()) == ["Read.", ""]


def test_lines_from_a_file_show_their_share_and_keep_standard_output_clean(run, monkeypatch, tmp_path):
    output, screen = io.StringIO(), Screen()
    (file := tmp_path / "lines").write_text("a\nb\n")

    def reply_to(line):
        screen.wait_for("lines:  50%")
        return {"text": line.decode().strip()}

    with file.open() as lines:
        monkeypatch.setattr(sys, "stdin", lines)
        run(lambda command: command.reply_to_lines(reply_to), output, screen)
    assert output.getvalue() == '{"text": "a"}\n{"text": "b"}\n'


def test_a_log_file_gets_no_progress(run):
    log = io.StringIO()
    run(lambda command: (progress.report("links"), time.sleep(0.1)), Screen(), log)
    assert log.getvalue() == ""


def test_a_listener_hears_every_stage_but_not_every_item(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 60)
    heard = []
    with progress.heard_by(lambda *news: heard.append(news)):
        assert list(progress.tracked("rows", range(1000))) == list(range(1000))
        progress.report("graph")
    progress.report("unheard")
    assert heard == [("rows", 0), ("graph", None)]


def test_work_done_apart_passes_on_its_fault_or_its_death(tmp_path):
    run_apart(os.mkdir, tmp_path / "made")
    with pytest.raises(FileExistsError) as raised:
        run_apart(os.mkdir, tmp_path / "made")
    assert "Traceback" in raised.value.__notes__[0]
    with pytest.raises(ChildProcessError, match="code 9"):
        run_apart(os._exit, 9)


def test_what_a_native_library_prints_apart_is_not_taken_for_a_fault(capfd):
    run_apart(os.write, 1, b"warning")
    assert capfd.readouterr().out == ""
