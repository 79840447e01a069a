from django.db import models
from django.utils import timezone


class Kind(models.TextChoices):
    MATERIAL = "material"
    ROW = "row"


class Decision(models.Model):
    """An admin's word on two materials or two rows. One that was undone stays, as history."""

    kind = models.CharField(max_length=10, choices=Kind)
    # Names of materials, or ids of rows. In a merge, `one` gives way to `other`.
    one = models.CharField(max_length=100)
    other = models.CharField(max_length=100)
    same = models.BooleanField()
    # For rows: both as they were, and the draft in which `one` was taken out.
    rows = models.JSONField(default=list)
    draft = models.ForeignKey("guides.Draft", models.SET_NULL, null=True, related_name="+")
    # Names, so that the history outlives the accounts.
    who = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    undone_by = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "one", "other"], condition=models.Q(undone_by=""), name="one_decision_a_pair"
            )
        ]


class Survey(models.Model):
    """The merges proposed for some rows. Derived, and named for all that went into it."""

    key = models.CharField(max_length=32, primary_key=True)
    proposals = models.JSONField()
    # By name: how many rows ask for a material, and the title of one.
    materials = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
