import os
import secrets
import shutil
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DurableStorage(FileSystemStorage):
    """A file is on the disk before the database names it, and no host ever reads half of one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: "File[bytes]") -> str:
        path, aside = Path(self.path(name)), Path(self.location) / f".{secrets.token_hex(8)}.part"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with aside.open("xb") as file:
                content.seek(0)
                shutil.copyfileobj(content, file)
            _sync(aside)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)
        # Windows cannot open a folder.
        for folder in Path(name).parents if os.name == "posix" else ():
            _sync(Path(self.location) / folder)
        return name


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
