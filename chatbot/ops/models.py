from uuid import uuid4

from django.db import models


class Heartbeat(models.Model):
    """When a host's worker last showed that it lives."""

    host = models.CharField(max_length=255, primary_key=True)
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()


class Restoration(models.Model):
    """At most one row, written when a restore is complete. Running processes watch for a new one."""

    id = models.UUIDField(primary_key=True, default=uuid4)

    class Meta:
        default_permissions = ()
