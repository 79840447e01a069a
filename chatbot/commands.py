"""What management commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from chatbot import progress
from chatbot.terminal import OutputBeside, ProgressLine


class Command(BaseCommand):
    # Checks load every URL and view, which most commands never use.
    requires_system_checks: list[str] = []
    # Set where a command runs until it is stopped.
    endless = False
    _line: ProgressLine | None = None

    def execute(self, *args: Any, **options: Any) -> Any:
        with nullcontext() if self.endless else self.showing_progress():
            return super().execute(*args, **options)

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        """On standard error, and only where that is a terminal."""
        if not self.stderr.isatty():
            yield
            return
        self._line = ProgressLine(sys.stderr)
        self.stdout, self.stderr = (OutputBeside(out, self._line) for out in (self.stdout, self.stderr))
        with self._line.shown():
            yield

    def reply_to_lines(self, reply_to: Callable[[bytes], dict[str, Any]]) -> None:
        """Bytes, so that a line in a wrong encoding spoils only its own reply."""
        lines = sys.stdin.buffer
        size = os.fstat(lines.fileno()).st_size if self._line and lines.seekable() else 0
        # Someone who is typing the lines is not waiting for anything.
        if self._line and lines.isatty():
            self._line.stop()
        for line in lines:
            progress.report("lines", lines.tell() / size if size else None)
            self.print_json(reply_to(line))

    def print_json(self, reply: dict[str, Any]) -> None:
        line = json.dumps(reply, ensure_ascii=False)
        # Some readers split lines at these too.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        self.stdout.write(line)
        self.stdout.flush()


def storable_name(path: Path) -> Path:
    """A name in another encoding, as from an archive made on Windows, cannot be stored as it is."""
    return Path(path.name.encode(errors="replace").decode())


def read_file(path: Path, max_bytes: int) -> bytes:
    """At most one byte past the limit, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(max_bytes + 1)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
