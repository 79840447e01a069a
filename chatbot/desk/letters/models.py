from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from nlp import letters


class Batch(models.Model):
    """The letters that one file added."""

    filename = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = verbose_name_plural = _("Import letters")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return self.filename

    def letter_ids(self) -> list[int]:
        return list(self.letters.values_list("pk", flat=True))


class Letter(models.Model):
    """A past letter with the office's reply. Its words never change, and only staff read it."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="letters")
    # A hash of the date and the words, by which a letter imported again is known.
    fingerprint = models.CharField(max_length=64, unique=True)
    board = models.TextField(blank=True)
    date = models.DateField(db_index=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    department = models.ForeignKey("tickets.Department", models.SET_NULL, null=True, related_name="+")
    # Staff chose not to publish it.
    dismissed = models.BooleanField(default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("All letters")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return self.title or self.text[:40]

    @property
    def question(self) -> str:
        return letters.question_of(self.title, self.text)


class Demand(models.Model):
    """How much an unpublished letter was missed lately. It holds no text, so it outlives no conversation."""

    letter = models.OneToOneField(Letter, models.CASCADE, primary_key=True)
    citizens = models.PositiveIntegerField()
    # Each citizen counts by how well the letter fits the question.
    weight = models.FloatField()
    # A few of the review queue's items and of the tickets, as examples.
    item_ids = models.JSONField(default=list)
    ticket_ids = models.JSONField(default=list)

    class Meta:
        verbose_name = verbose_name_plural = _("Letters to publish")
        default_permissions = ()
