"""Workers leave the time in the database, where any host can see it."""

import socket
from datetime import timedelta
from typing import Any

from django.utils import timezone

from chatbot.ops.models import Heartbeat
from chatbot.server.repeating import repeat

EVERY_SECONDS = 15
SILENCE = timedelta(seconds=4 * EVERY_SECONDS)
# Containers get a new host name at each start.
FORGOTTEN_AFTER = timedelta(days=1)


def beat() -> None:
    now = timezone.now()
    # No transaction: a worker runs at low priority, and must not be starved while it holds SQLite's lock.
    if not Heartbeat.objects.filter(host=socket.gethostname()).update(seen_at=now):
        Heartbeat.objects.bulk_create([Heartbeat(socket.gethostname(), now)], ignore_conflicts=True)
        Heartbeat.objects.filter(seen_at__lt=now - FORGOTTEN_AFTER).delete()


def start_beating(**_: Any) -> None:
    repeat("The worker's heartbeat", beat, EVERY_SECONDS)


def living_workers() -> list[str]:
    """Their hosts."""
    living = Heartbeat.objects.filter(seen_at__gt=timezone.now() - SILENCE)
    return list(living.order_by("host").values_list("host", flat=True))
