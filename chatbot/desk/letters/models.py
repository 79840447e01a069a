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
        default_permissions = ()

    def __str__(self) -> str:
        return self.filename


class Letter(models.Model):
    """A past letter with the office's reply. It never changes, and only staff read it."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="letters")
    # A hash of the date and the words, by which a letter imported again is known.
    fingerprint = models.CharField(max_length=64, unique=True)
    board = models.TextField(blank=True)
    date = models.DateField(db_index=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    department = models.ForeignKey("tickets.Department", models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = verbose_name_plural = _("Past letters")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return self.title or self.text[:40]

    @property
    def question(self) -> str:
        return letters.question_of(self.title, self.text)
