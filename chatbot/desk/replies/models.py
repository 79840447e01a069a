from secrets import randbits

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_QUESTION = 300
MAX_TEXT = 2000


def new_revision() -> int:
    return randbits(31)


class StaffReply(models.Model):
    """Staff's own words for every citizen: shown for a similar question, or pinned to a row as a note."""

    class State(models.TextChoices):
        LIVE = "live", _("Showing")
        SUSPENDED = "suspended", _("Needs review")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    # Empty where a letter had no title fit to show.
    question = models.TextField()
    text = models.TextField()
    pinned = models.BooleanField(default=False)
    # The row that it rests on. A note always has one.
    row_id = models.TextField(blank=True)
    # Kept for when the row has left the guide.
    row_title = models.TextField(blank=True)
    # The catalogue service that the question names, where the guide does not cover it.
    service = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.LIVE)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    department = models.ForeignKey("tickets.Department", models.SET_NULL, null=True, related_name="+")
    # The letter that it answered. Its body helps the ranking, and never reaches a citizen.
    letter = models.OneToOneField("letters.Letter", models.CASCADE, null=True, related_name="published_as")
    # The letter's date, or else the day on which staff last stood by it; and the last day on which it shows.
    dated = models.DateField()
    expires_on = models.DateField()
    # Drawn anew at every change, so that other processes see from the sum whether anything changed.
    revision = models.PositiveIntegerField(default=new_revision, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = _("Replies and notes")
        default_permissions = ("change",)
        indexes = [models.Index(fields=["revision"], condition=models.Q(pinned=True), name="notes_revisions")]

    def __str__(self) -> str:
        return self.question


def in_force() -> models.QuerySet[StaffReply]:
    return StaffReply.objects.filter(state=StaffReply.State.LIVE, expires_on__gte=timezone.localdate())


def stamp_of(replies: models.QuerySet[StaffReply]) -> object:
    """Differs once any of them is added, changed, deleted or past its last day."""
    return timezone.localdate(), replies.aggregate(models.Count("revision"), models.Sum("revision"))
