"""Django's settings for the database and the cache, from their addresses."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

SCHEMES = {
    "DATABASE_URL": ("postgresql", "postgres"),
    "REDIS_URL": ("redis", "rediss"),
    "NEO4J_URL": ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"),
}
REDIS_TIMEOUT_SECONDS = 0.25

# Each end notices within half a minute that the other's host has gone. The server then frees its locks.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


def address(env: Env, name: str) -> str:
    """The error leaves the value out: it may hold a password."""
    if not (url := env.str(name, "")):
        return ""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in SCHEMES[name] and "://" in url and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ImproperlyConfigured(
            f"WENBAN_{name} must look like {SCHEMES[name][0]}://user:password@host:port, "
            "with any / ? # or @ in the password percent-encoded."
        )
    return str(url)


def database(url: str, home: Path) -> dict[str, Any]:
    # Opening a connection costs more than storing a turn.
    return (_postgresql(url) if url else _sqlite(home)) | {"CONN_MAX_AGE": None}


def _sqlite(home: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "wenban.sqlite3",
        "OPTIONS": {
            # A commit outlives a power cut. A deleted chat is overwritten, not left in free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    given = Env.db_url_config(url)
    options = {
        "connect_timeout": 3,
        "tcp_user_timeout": 25_000,
        "application_name": "wenban",
        "options": " ".join(f"-c tcp_{name}={value}" for name, value in _KEEPALIVES.items()),
        **_KEEPALIVES,
    }
    return given | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | given.get("OPTIONS", {})}


def cache(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    return {
        "BACKEND": "chatbot.server.cache.ForgivingRedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "wenban",
        "OPTIONS": dict.fromkeys(("socket_timeout", "socket_connect_timeout"), REDIS_TIMEOUT_SECONDS),
    }
