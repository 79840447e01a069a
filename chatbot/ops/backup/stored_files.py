"""The files in Django's storage, as a backup and a restore see them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage

from chatbot import files
from chatbot.ops.backup.archive import Manifest, file_member


def original_files() -> set[str]:
    """All but those that can be made again from the database."""
    return {name for name in _walk("") if not name.startswith(f"{files.DERIVED}/")}


def drop_derived_files() -> None:
    """Some are named for ids and counts, which mean something else in another database."""
    for name in _walk(f"{files.DERIVED}/"):
        files.remove(name.removesuffix(".sha256"))


@contextmanager
def files_replaced(archive: ZipFile, manifest: Manifest) -> Iterator[None]:
    """New files come before the block and old ones go after it: no record ever lacks its files."""
    present, wanted = original_files(), set(manifest.files)
    try:
        for name in sorted(wanted - present):
            _extract(archive, name)
        yield
    except BaseException:
        for name in wanted - present:
            default_storage.delete(name)
        raise
    for name in sorted(wanted & present):
        if not _is_same(archive, name):
            default_storage.delete(name)
            _extract(archive, name)
    for name in present - wanted:
        files.remove(name)


def _walk(folder: str) -> Iterator[str]:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    # Hidden ones are being written.
    yield from (folder + name for name in names if not name.startswith("."))
    for inner in folders:
        yield from _walk(f"{folder}{inner}/")


def _extract(archive: ZipFile, name: str) -> None:
    with archive.open(file_member(name)) as source:
        default_storage.save(name, File(source))


def _is_same(archive: ZipFile, name: str) -> bool:
    with archive.open(file_member(name)) as kept, default_storage.open(name) as stored:
        return len({hashlib.file_digest(file, "sha256").digest() for file in (kept, stored)}) == 1  # type: ignore[arg-type]
