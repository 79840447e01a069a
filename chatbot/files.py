"""Files that never change once written: kept in Django's storage, and cached on each host."""

import errno
import hashlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from filelock import FileLock

from chatbot.locks import lock
from chatbot.memory import give_back_memory

DERIVED = "derived"
FOR_HOST = ".host"
CHECKSUMS = "checksums"
# A publish in another process may be about to point at a file this young.
KEEP_SECONDS = 3600
PRUNE_SECONDS = 600
LITTLE_SPACE = 64 << 20

log = logging.getLogger(__name__)


class DamagedFileError(Exception):
    pass


def is_passing_fault(error: Exception) -> bool:
    """A full disk, full memory or a mount that is away says nothing about the file that was wanted."""
    return isinstance(error, OSError | MemoryError) and not isinstance(error, FileNotFoundError)


def is_disk_full(error: Exception) -> bool:
    """SQLite passes on no error number, and ladybug often reports only the read that failed afterwards."""
    phrases = os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT), "disk is full"
    return (
        any(phrase in str(error) for phrase in phrases)
        or shutil.disk_usage(settings.HOME).free < LITTLE_SPACE
    )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _cached(name: str) -> Path:
    path = settings.HOME / "cache" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """On the cache's file system, so that a finished file can be renamed into place."""
    return tempfile.TemporaryDirectory(dir=_cached("scratch/any").parent)


def store(name: str, path: Path) -> None:
    """The checksum is written last: a file without one was cut short, and does not count."""
    remove(name)
    with path.open("rb") as file:
        default_storage.save(name, File(file))
    default_storage.save(f"{name}.sha256", ContentFile(_digest(path).encode()))


def remove(name: str) -> None:
    default_storage.delete(f"{name}.sha256")
    default_storage.delete(name)
    _drop_copy(_cached(name))


def _drop_copy(path: Path) -> None:
    for folder in path.parent.glob(f"{path.name}.*{FOR_HOST}"):
        shutil.rmtree(folder, ignore_errors=True)
    path.unlink(missing_ok=True)


def fetch(name: str) -> Path:
    """A local copy that matches its checksum."""
    path = _cached(name)
    with default_storage.open(f"{name}.sha256") as file:
        expected = file.read().decode(errors="replace")
    if path.exists() and _digest(path) == expected:
        return path
    with scratch_folder() as scratch:
        copy = Path(scratch) / path.name
        with default_storage.open(name) as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        if _digest(copy) != expected:
            raise DamagedFileError(f"{name} does not match its checksum")
        return copy.replace(path)


def is_whole(name: str) -> bool:
    """Of the stored file, which other hosts and backups read, and not of this host's copy."""
    try:
        with default_storage.open(name) as file, default_storage.open(f"{name}.sha256") as checksum:
            return hashlib.file_digest(file, "sha256").hexdigest().encode() == checksum.read()
    except FileNotFoundError:
        return False


def derive(name: str, write: Callable[[Path], object]) -> Path:
    """A file that can be made again from the database, and is when missing or damaged."""
    name = f"{DERIVED}/{name}"
    # What is there already does not wait behind another file's build.
    with suppress(FileNotFoundError, DamagedFileError):
        return fetch(name)
    with lock(name.partition("-")[0]):
        try:
            return fetch(name)
        except DamagedFileError:
            log.warning("%s does not match its checksum; building it again", name)
        except FileNotFoundError:
            pass
        with scratch_folder() as scratch:
            made = Path(scratch) / "file"
            write(made)
            give_back_memory()
            store(name, made)
            return made.replace(_cached(name))


def derive_for_host(source: Path, kind: str, write: Callable[[Path], object]) -> Path:
    """A folder made from a fetched file, which suits this host alone and goes when that file does."""
    folder = source.with_name(f"{source.name}.{kind}{FOR_HOST}")

    def checksums(made: Path) -> str:
        return " ".join(_digest(path) for path in sorted(made.glob("*")) if path.name != CHECKSUMS)

    with FileLock(_cached("for-host.lock")):
        with suppress(FileNotFoundError):
            if (folder / CHECKSUMS).read_bytes() == checksums(folder).encode():
                return folder
        # Never written in place: another process may have the old files mapped.
        shutil.rmtree(folder, ignore_errors=True)
        with scratch_folder() as scratch:
            (made := Path(scratch) / "folder").mkdir()
            write(made)
            (made / CHECKSUMS).write_text(checksums(made))
            return made.replace(folder)


def prune_derived(keep: int = 24) -> None:
    """Drop all but the most recently made files."""
    names = [
        f"{DERIVED}/{name}" for name in default_storage.listdir(DERIVED)[1] if not name.endswith(".sha256")
    ]
    made = {name: default_storage.get_modified_time(name).timestamp() for name in names}
    for name in sorted(made, key=made.__getitem__)[:-keep]:
        if made[name] < time.time() - KEEP_SECONDS:
            remove(name)


def remove_derived(kind: str, but: str = "") -> None:
    """At once, for files that hold what someone may have deleted. Whoever has one open can still read it."""
    # No folder yet, or another host is removing the same files.
    with suppress(OSError):
        for name in default_storage.listdir(DERIVED)[1]:
            if name.startswith(f"{kind}-") and name.removesuffix(".sha256") != f"{kind}-{but}":
                remove(f"{DERIVED}/{name.removesuffix('.sha256')}")


def prune_cache() -> None:
    """Drop this host's copies of files that another host removed, and what killed runs left behind."""
    cache = settings.HOME / "cache"
    for path in [*cache.glob(f"{DERIVED}/*"), *cache.glob("models/**/*")]:
        is_copy = path.is_file() and path.parent.suffix != FOR_HOST
        if is_copy and not default_storage.exists(f"{path.relative_to(cache)}.sha256"):
            _drop_copy(path)
    for folder in cache.glob("scratch/*"):
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < time.time() - 24 * KEEP_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
