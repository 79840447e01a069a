"""The layout of a backup: a ZIP file with a manifest, a line of JSON for each row, and the stored files."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from pydantic import AwareDatetime, BaseModel, field_validator

# Raise it only for a change that older releases would misread. Every earlier format must stay readable.
FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret_key"
CHUNK_BYTES = 1 << 20


class BackupError(Exception):
    pass


class Table(BaseModel):
    columns: list[str]
    rows: int
    # The highest id ever given out. Without it, a deleted row's id would be given to another.
    last_id: int = 0


class _Versioned(BaseModel):
    wenban_backup: int


class Manifest(_Versioned):
    made_at: AwareDatetime
    database: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    files: list[str]

    @field_validator("files")
    @classmethod
    def stay_in_the_storage(cls, names: list[str]) -> list[str]:
        if any(PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts for name in names):
            raise ValueError("a file lies outside the storage")
        return names

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())

    def __str__(self) -> str:
        return f"{self.rows:,} rows in {len(self.tables)} tables, and {len(self.files)} files"


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


@contextmanager
def open_checked(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Reads all of it first, so that a damaged backup is refused before anything is touched."""
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            manifest = _read_through(archive)
        # A changed bit in a header can pass for encryption, an unknown method or an offset out of range.
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            ValueError,
            RuntimeError,
            OSError,
        ) as error:
            raise BackupError(f"{path} is damaged, cut short or not a Wenban backup.") from error
        yield archive, manifest


def _read_through(archive: zipfile.ZipFile) -> Manifest:
    text = archive.read(MANIFEST)
    if _Versioned.model_validate_json(text).wenban_backup > FORMAT:
        raise BackupError("This backup is from a newer release of Wenban. Upgrade first.")
    manifest = Manifest.model_validate_json(text)
    for member in (SECRET_KEY, *map(file_member, manifest.files)):
        _count_lines(archive, member)
    for name, table in manifest.tables.items():
        if _count_lines(archive, table_member(name)) != table.rows:
            raise ValueError(f"{name} does not have the rows that the manifest lists")
    return manifest


def _count_lines(archive: zipfile.ZipFile, member: str) -> int:
    """Reading a member to its end checks its CRC."""
    with archive.open(member) as file:
        return sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(CHUNK_BYTES), b""))
