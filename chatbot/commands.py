"""What management commands share."""

from pathlib import Path

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    # Checks load every URL and view, which most commands never use.
    requires_system_checks: list[str] = []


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
