from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from kg.guide import Row


class GuideVersion(models.Model):
    """One guide as it was published, or as a draft read it from a file. Never changed afterwards."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=200)
    sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    stored_rows = models.JSONField()
    # By row id: the Unix time at which the row first appeared.
    first_seen = models.JSONField(default=dict)
    # By row id: the catalogue services, and the hint, that an admin chose over the guessed ones.
    confirmed_links = models.JSONField(default=dict)
    confirmed_hints = models.JSONField(default=dict)
    # By row id: who edited or deleted the row in the browser. The office's own file does not know of it.
    edited_by = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def rows(self) -> list[Row]:
        return [Row.from_json(row) for row in self.stored_rows]

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row.row_id: row for row in self.rows}


class Release(models.Model):
    """An immutable snapshot of all guides."""

    guides = models.ManyToManyField(GuideVersion, related_name="releases")
    created_at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    # What was live before it. After a rollback that is not the release with the next lower number.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"#{self.pk}"


class Live(models.Model):
    """The one pointer. Indexes and calibration are derived from what it names."""

    # New at every move, so that a process can tell at a glance whether it is up to date.
    stamp = models.UUIDField(default=uuid4)
    release = models.ForeignKey(Release, models.PROTECT)
    model = models.ForeignKey("training.ModelVersion", models.PROTECT, null=True)
    last_label = models.BigIntegerField(default=0)


class Draft(models.Model):
    """An upload, edits made in the browser, or both, for one guide."""

    class State(models.TextChoices):
        OPEN = "open"
        # Being published, or waiting for its date. Locked, so that what goes live is what was approved.
        APPROVED = "approved"
        PUBLISHED = "published"
        DISCARDED = "discarded"

    UNFINISHED = (State.OPEN, State.APPROVED)

    id = models.UUIDField(primary_key=True, default=uuid4)
    guide = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0)
    # The guide as it was live when the file was read.
    base = models.ForeignKey(GuideVersion, models.PROTECT, null=True, related_name="+")

    filename = models.CharField(max_length=255, blank=True)
    upload = models.ForeignKey(GuideVersion, models.SET_NULL, null=True, related_name="+")
    # Set where the file's row ids showed it to be an export of a guide that is already live.
    recognised = models.BooleanField(default=False)
    fault = models.TextField(blank=True)
    columns = models.JSONField(default=list)
    notices = models.JSONField(default=list)
    # By header: the roles that differ from the guess, and the units. Later uploads start from these.
    mapping = models.JSONField(default=dict)
    units = models.JSONField(default=dict)
    confirmed_at = models.DateTimeField(null=True)

    # The slow half of the preview: links, look-alikes and replayed questions.
    findings = models.JSONField(default=dict)

    class Meta:
        permissions = [("publish_draft", "Can publish, roll back and remove guides")]

    def __str__(self) -> str:
        return self.guide


class RowEdit(models.Model):
    """What a draft changes in one row. A null leaves that part as it is."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="edits")
    row_id = models.CharField(max_length=32)
    row = models.JSONField(null=True)
    removed = models.BooleanField(default=False)
    editor = models.CharField(max_length=150, blank=True)
    # Fingerprint of the live row at the first edit. Another one now means that someone else changed it.
    started_from = models.CharField(max_length=32, blank=True)
    links = models.JSONField(null=True)
    hint = models.TextField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "row_id"], name="one_edit_a_row")]


class Operation(models.Model):
    """Slow work that an admin asked for. It lives here so that it outlasts the process."""

    class Kind(models.TextChoices):
        READ = "read", _("Reading the file")
        CHECK = "check", _("Checking the draft")
        PUBLISH = "publish", _("Publishing")
        ROLL_BACK = "roll_back", _("Rolling back")
        REMOVE = "remove", _("Removing the guide")

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    draft = models.ForeignKey(Draft, models.CASCADE, null=True, related_name="operations")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    arguments = models.JSONField(default=dict)
    language = models.CharField(max_length=10, default=get_language)
    due_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=20, blank=True)
    stage_share = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True)


class AuditEntry(models.Model):
    class Action(models.TextChoices):
        UPLOAD = "upload", _("Uploaded a file")
        COLUMNS = "columns", _("Confirmed the columns")
        EDIT = "edit", _("Edited a row")
        LINK = "link", _("Set a catalogue link")
        DISCARD = "discard", _("Discarded a draft")
        SCHEDULE = "schedule", _("Scheduled a draft")
        UNSCHEDULE = "unschedule", _("Cancelled a schedule")
        PUBLISH = "publish", _("Published")
        ROLL_BACK = "roll_back", _("Rolled back")
        REMOVE = "remove", _("Removed a guide")
        FAIL = "fail", _("Could not publish")
        SHOW_LETTERS = "show_letters", _("Published letters in bulk")
        HIDE_LETTERS = "hide_letters", _("Withdrew letters in bulk")
        DROP_LETTERS = "drop_letters", _("Deleted letters in bulk")

    created_at = models.DateTimeField(_("When"), default=timezone.now)
    # A name, so that the entry outlives the account. Empty for a command.
    who = models.CharField(_("Who"), max_length=150, blank=True)
    action = models.CharField(_("What"), max_length=12, choices=Action)
    guide = models.CharField(_("Guide"), max_length=200, blank=True)
    release = models.IntegerField(_("Release"), null=True)
    detail = models.TextField(blank=True)
    # Rows by kind of change.
    counts = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]
        verbose_name = verbose_name_plural = _("Audit log")

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.guide}"
