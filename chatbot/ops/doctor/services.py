"""Checks of the services that the settings name. No other address is tried."""

import socket
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from redis import Redis

from chatbot.database import migrate_if_needed
from chatbot.graphs import neo4j_server
from chatbot.ops.doctor.findings import Finding, fail, ok, warn
from chatbot.ops.models import Heartbeat
from chatbot.training.augmentation.endpoint import configured_endpoint, is_half_configured

TIMEOUT_SECONDS = 3


def database() -> Finding:
    migrate_if_needed()
    with transaction.atomic():
        Heartbeat.objects.create(host="", seen_at=timezone.now())
        transaction.set_rollback(True)
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            if (verdict := cursor.fetchone()[0]) != "ok":
                return fail(f"SQLite is damaged: {verdict}. Restore a backup into a new home.")
    version = ".".join(map(str, connection.get_database_version()))
    return ok(f"{connection.display_name} {version}, migrated and writable")


def redis() -> Finding:
    if not settings.REDIS_URL:
        return ok("not used")
    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    with Redis.from_url(settings.REDIS_URL, **timeouts) as client:
        # A replica, or a server that is out of memory, still answers a ping.
        client.set("wenban:doctor", 1, ex=1)
    return ok(f"{_place(settings.REDIS_URL)} is writable")


def neo4j() -> Finding:
    if not settings.NEO4J_URL:
        return ok("not used; the graph is embedded")
    version = neo4j_server().read("CALL dbms.components() YIELD versions RETURN versions[0]")[0][0]
    return ok(f"Neo4j {version} at {_place(settings.NEO4J_URL)}")


def language_model() -> Finding:
    if is_half_configured():
        return warn("WENBAN_LLM_URL and WENBAN_LLM_MODEL are not both set and valid.")
    if not (endpoint := configured_endpoint()):
        return ok("not used; no citizen's text leaves the machine")
    parts = urlsplit(endpoint.url)
    try:
        port = parts.port or (443 if parts.scheme == "https" else 80)
        socket.create_connection((endpoint.host, port), TIMEOUT_SECONDS).close()
    except OSError as error:
        return warn(f"{_place(endpoint.url)} cannot be reached directly: {error}")
    return ok(f"{_place(endpoint.url)} accepts connections; the key and model were not tried")


def ltp() -> Finding:
    if not settings.LTP_MODEL:
        return ok("not used")
    if not find_spec("ltp"):
        return fail("WENBAN_LTP_MODEL is set, but the `ltp` extra is not installed.")
    if Path(settings.LTP_MODEL).is_absolute() and not Path(settings.LTP_MODEL).is_dir():
        return fail(f"WENBAN_LTP_MODEL: there is no folder {settings.LTP_MODEL}.")
    return ok(f"{settings.LTP_MODEL} is set and LTP is installed; the model was not loaded")


def _place(url: str) -> str:
    """Without the password."""
    return urlsplit(url).netloc.rpartition("@")[2]
