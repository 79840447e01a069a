"""What `backup` and `restore` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import Error

from chatbot.ops.backup.archive import BackupError


@contextmanager
def working_on(path: Path) -> Iterator[None]:
    """Turns each expected fault into one line."""
    try:
        yield
    except BackupError as error:
        raise CommandError(error) from error
    except Error as error:
        raise CommandError(f"The database failed: {error}") from error
    except OSError as error:
        raise CommandError(f"{error.filename or path}: {error.strerror or error}") from error
