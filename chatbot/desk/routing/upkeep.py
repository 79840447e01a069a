"""Runs in the worker process, where routing cannot slow a citizen's request."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from chatbot.desk.routing import examples
from chatbot.desk.routing.assigning import assign_automatically
from chatbot.desk.routing.models import Duty
from chatbot.desk.routing.training import has_data
from chatbot.desk.tickets.models import Message
from chatbot.server.repeating import repeat
from chatbot.training import jobs
from chatbot.training.models import Job

EVERY_SECONDS = 5
RETRAIN_AFTER_EXAMPLES = 50
# Duty texts are entered one after another, and one run should learn them all.
QUIET = timedelta(minutes=10)
# A quiet office takes long to gather that many examples, and trains this often instead.
RETRAIN_AFTER = timedelta(days=30)


def train_when_due() -> None:
    last = Job.objects.filter(part=jobs.ROUTING).order_by("pk").last()
    if settings.AUTO_TRAIN and (last is None or _has_news(last)) and has_data():
        jobs.request_training(jobs.ROUTING)


def _has_news(last: Job) -> bool:
    if last.state in jobs.UNFINISHED:
        return False
    since = last.started_at or last.created_at
    if since < timezone.now() - RETRAIN_AFTER:
        return True
    edited = Duty.objects.order_by("updated_at").values_list("updated_at", flat=True).last()
    if edited and since < edited < timezone.now() - QUIET:
        return True
    assigned = Message.objects.filter(kind=Message.Kind.ASSIGNED, created_at__gt=since).values("ticket")
    tickets = examples.settled_tickets().filter(pk__in=assigned).count()
    return (
        tickets + examples.settled_letters().filter(batch__created_at__gt=since).count()
        >= RETRAIN_AFTER_EXAMPLES
    )


def _assign_all() -> None:
    while assign_automatically():
        pass


def start_upkeep(**_: Any) -> None:
    repeat("Automatic assignment", _assign_all, EVERY_SECONDS)
    repeat("The check whether routing needs training", train_when_due, 60)
