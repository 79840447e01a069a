"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set, any process reports the sum of all that share it."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from django.db.models.signals import post_save
from django.dispatch import receiver
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from chatbot.chat.models import Turn
from chatbot.ops.state import state_gauges

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

_own = CollectorRegistry()
REQUESTS = Counter("wenban_http_requests", "HTTP requests", ["route", "status"], registry=_own)
REQUEST_SECONDS = Histogram(
    "wenban_http_request_seconds",
    "Time to serve one, queueing included",
    ["route"],
    buckets=SECONDS,
    registry=_own,
)
SOCKETS = Gauge("wenban_open_sockets", "Open WebSockets", multiprocess_mode="livesum", registry=_own)
TURNS = Counter("wenban_turns", "Stored turns", ["status", "reason"], registry=_own)
TURN_SECONDS = Histogram("wenban_turn_seconds", "Time to find a reply", buckets=SECONDS, registry=_own)
BUSY = Counter("wenban_busy", "Questions turned away under load", registry=_own)
ERRORS = Counter("wenban_logged_errors", "Errors in the web processes' logs", ["logger"], registry=_own)


@receiver(post_save, sender=Turn)
def count_turn(instance: Turn, created: bool, **_: Any) -> None:
    if created:
        TURNS.labels(instance.status, instance.reason).inc()
        TURN_SECONDS.observe(instance.timings.get("total", 0) / 1000)


class _ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        ERRORS.labels(record.name).inc()


def count_logged_errors() -> None:
    logging.getLogger().addHandler(_ErrorCounter(logging.ERROR))


class _Everything(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from state_gauges()
        if not (folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR")):
            yield from _own.collect()
            return
        # A killed process cannot say that its sockets have closed.
        for file in Path(folder).glob("gauge_livesum_*.db"):
            if not psutil.pid_exists(int(file.stem.rpartition("_")[2])):
                file.unlink(missing_ok=True)
        yield from multiprocess.MultiProcessCollector(None).collect()


def exposition() -> bytes:
    return generate_latest(_Everything())
