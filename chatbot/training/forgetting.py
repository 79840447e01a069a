"""Sees that no model outlives a ticket, letter or reply that it learnt from by more than a week.

One example cannot be taken out of fitted weights, so such a model is replaced, or failing that, deleted.
"""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from chatbot.graphs import drop_graph
from chatbot.locks import lock
from chatbot.training import jobs
from chatbot.training.model_store import delete_model
from chatbot.training.models import Job, ModelVersion, Provenance
from chatbot.training.sources import remaining_keys
from kg.event_graph import GRAPH

PARTS = (jobs.ROUTING, jobs.COMMENTS)
EVERY_SECONDS = 600
# Retention deletes tickets every day, and one run should take out many.
RETRAIN_AFTER = timedelta(days=2)
RETRY_AFTER = timedelta(days=1)
# The week's last day is for noticing, and for other hosts and Neo4j to drop their copies.
DELETE_AFTER = timedelta(days=6)

log = logging.getLogger(__name__)


def forget_deleted() -> int:
    """Returns how many models it deleted."""
    with lock("forgetting", wait=False) as taken:
        return sum(map(_forget_in, PARTS)) if taken else 0


def deletion_times() -> dict[ModelVersion, datetime]:
    """Of the models that training should have replaced by now."""
    overdue = Provenance.objects.filter(outdated_at__lt=timezone.now() - RETRAIN_AFTER)
    return {
        each.version: each.outdated_at + DELETE_AFTER
        for each in overdue.select_related("version").defer("keys")
        if each.outdated_at
    }


def _forget_in(part: str) -> int:
    versions = list(ModelVersion.objects.filter(part=part).order_by("-pk"))
    # Read after the models, or a new model's newest examples would look deleted.
    remaining = remaining_keys() if versions else set()
    ages = {version: age for version in versions if (age := _outdated_for(version, remaining)) is not None}
    usable = [version for version in versions if not version.problem]
    if usable and (served := usable[0]) in ages:
        if ages[served] >= RETRAIN_AFTER:
            _retrain(part)
        if ages[served] < DELETE_AFTER:
            del ages[served]
        else:
            log.warning("Model %s held deleted records, and is deleted. Run `wenban train`.", served)
    if ages and part == jobs.ROUTING:
        drop_graph(GRAPH, but=[str(version.folder) for version in usable if version not in ages][:1])
    for version in ages:
        delete_model(version)
    return len(ages)


def _outdated_for(version: ModelVersion, remaining: set[str]) -> timedelta | None:
    now = timezone.now()
    # A model with no record may hold anything.
    provenance, _ = Provenance.objects.get_or_create(version=version, defaults={"outdated_at": now})
    if provenance.outdated_at is None:
        if remaining.issuperset(provenance.keys):
            return None
        provenance.outdated_at = now
        provenance.save(update_fields=["outdated_at"])
    return now - provenance.outdated_at


def _retrain(part: str) -> None:
    lately = Q(state__in=jobs.UNFINISHED) | Q(created_at__gt=timezone.now() - RETRY_AFTER)
    if settings.AUTO_TRAIN and not Job.objects.filter(lately, part=part).exists() and jobs.has_data(part):
        jobs.request_training(part)
