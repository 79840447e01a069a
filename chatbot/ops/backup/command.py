"""What `backup` and `restore` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import Error
from tqdm import tqdm

from chatbot.ops.backup.archive import BackupError, Progress


@contextmanager
def working_on(path: Path) -> Iterator[Progress]:
    """Shows progress on a terminal, and turns each expected fault into one line."""
    with tqdm(unit=" rows", unit_scale=True, delay=1, leave=False, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        try:
            yield show
        except BackupError as error:
            raise CommandError(error) from error
        except Error as error:
            raise CommandError(f"The database failed: {error}") from error
        except OSError as error:
            raise CommandError(f"{error.filename or path}: {error.strerror or error}") from error
