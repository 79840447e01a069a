"""The folder that holds all state."""

import secrets
from pathlib import Path

from filelock import FileLock


def open_folder(path: str) -> Path:
    folder = Path(path).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def open_home(path: str) -> Path:
    home = open_folder(path)
    # Made before SQLite would, so that chats stay private in a folder that others can list.
    if not (database := home / "wenban.sqlite3").exists():
        database.touch(mode=0o600)
    return home


def secret_key(home: Path) -> str:
    file = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text()


def replace_secret_key(home: Path, key: str) -> None:
    new = home / "secret_key.new"
    with FileLock(home / "secret_key.lock"):
        new.touch(mode=0o600)
        new.write_text(key)
        new.replace(home / "secret_key")
