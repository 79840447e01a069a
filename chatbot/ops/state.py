"""Gauges that are read at each scrape, and so are the same from every process."""

import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import Error
from django.db.models import Count
from prometheus_client.metrics_core import GaugeMetricFamily as Gauge

from chatbot.desk.tickets.models import Ticket
from chatbot.guides.stored import live_release
from chatbot.ops.heartbeat import living_workers
from chatbot.training.models import Job


def state_gauges() -> Iterator[Gauge]:
    yield Gauge("wenban_disk_free_bytes", "Free on the home's disk", shutil.disk_usage(settings.HOME).free)
    try:
        stored = list(_from_database())
    except Error:
        stored = []
    yield Gauge("wenban_database_up", "Whether the database answers", bool(stored))
    yield from stored


def _from_database() -> Iterator[Gauge]:
    yield Gauge("wenban_live_release", "The number of the live release", live_release() or 0)
    yield Gauge(
        "wenban_worker_hosts", "Hosts whose worker was seen in the last minute", len(living_workers())
    )
    waiting = Ticket.objects.filter(state=Ticket.State.OPEN)
    yield Gauge("wenban_open_tickets", "Tickets that await a reply", waiting.count())
    counts = dict(Job.objects.values_list("state").annotate(Count("pk")))
    jobs = Gauge("wenban_training_jobs", "Training runs", labels=["state"])
    for state in Job.State.values:
        jobs.add_metric([state], counts.get(state, 0))
    yield jobs
