from django.conf import settings
from django.db import models
from django.utils import timezone

from kg.incidents import report


class Report(models.Model):
    """One report of one incident. The incident graph is derived from these."""

    class Events(models.TextChoices):
        LABELLED = "labelled"
        WAITING = "waiting"
        EXTRACTED = "extracted"

    # Of the title and the text, so that a report is stored once.
    fingerprint = models.CharField(max_length=64, unique=True)
    title = models.TextField()
    sentences = models.JSONField()
    published = models.DateField(null=True)
    source = models.TextField(blank=True)
    category = models.TextField(blank=True)
    methods = models.JSONField(default=list)
    # As `kg.incidents.report.Event`, in lists.
    events = models.JSONField(default=list)
    events_are = models.CharField(max_length=10, choices=Events)

    # Empty for a report that was pasted.
    filename = models.TextField(blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view", "add", "delete")

    def __str__(self) -> str:
        return self.title

    def for_graph(self) -> report.Report:
        events = [
            report.Event(sentence, report.Mark(*trigger), tuple(report.Mark(*each) for each in arguments))
            for sentence, trigger, arguments in self.events
        ]
        about = self.published, self.source, self.category, tuple(self.methods)
        return report.Report(str(self.pk), self.title, self.sentences, events, *about)
