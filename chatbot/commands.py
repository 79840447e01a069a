"""What management commands share."""

import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    # Checks load every URL and view, which most commands never use.
    requires_system_checks: list[str] = []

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
