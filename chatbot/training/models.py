from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone


class LabelledQuestion(models.Model):
    """Never edited: a new label for a text takes the place of the old one, under a new id."""

    # Personal numbers are masked before it is stored.
    text = models.TextField(unique=True)
    # Any of these is right, and none means that the guide could not answer.
    row_ids = models.JSONField(default=list)
    intents = models.JSONField(default=list)
    # Whether a model or the augmenter wrote it, and from which labelled question, if from any.
    generated = models.BooleanField(default=False)
    origin = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class ModelVersion(models.Model):
    part = models.CharField(max_length=20)
    folder = models.UUIDField(default=uuid4)
    files = models.JSONField(default=list)
    encoder = models.CharField(max_length=500)
    created_at = models.DateTimeField(default=timezone.now)
    # On held-out examples, beside those of the model that was live at the time.
    figures = models.JSONField(default=dict)
    # The newest label that it learnt from.
    last_label = models.BigIntegerField(default=0)
    # Why it cannot be served, if it cannot.
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.part}-{self.pk}"


class Provenance(models.Model):
    """What a model learnt from. Apart from its version, which every process reads each second."""

    version = models.OneToOneField(ModelVersion, models.CASCADE, primary_key=True)
    # See sources.py.
    keys = models.JSONField(default=list)
    # When one of them was first found to be deleted.
    outdated_at = models.DateTimeField(null=True)


class Job(models.Model):
    """A training run. Its state lives here, since the queue forgets tasks when a worker is killed."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    part = models.CharField(max_length=20)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
