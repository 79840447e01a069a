from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chatbot.desk.tickets.models import Department, Ticket

MAX_DUTY_CHARACTERS = 20_000


class Duty(models.Model):
    """A department's duty text (三定)."""

    department = models.OneToOneField(Department, models.CASCADE, related_name="duty")
    text = models.TextField()
    # Whether it is one of the model-written samples, unchanged.
    sample = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = _("Duty texts")
        default_permissions = ("change",)


class Decision(models.Model):
    """What automatic assignment made of a ticket. Each is looked at once."""

    ticket = models.OneToOneField(Ticket, models.CASCADE, related_name="decision")
    # None where the model was not sure enough, and left it to staff.
    department = models.ForeignKey(Department, models.SET_NULL, null=True, related_name="+")
    confidence = models.FloatField()
    # Whether staff have since confirmed or changed it. Until then it teaches nothing.
    reviewed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = verbose_name_plural = _("Assign tickets")
        default_permissions = ()


class Policy(models.Model):
    """The newest row is in force, and the others say who changed it before."""

    class Precision(models.IntegerChoices):
        OFF = 0, _("Off: staff assign every ticket")
        STRICT = 95, _("Assign only where 95 in 100 should be right")
        USUAL = 90, _("Assign where 90 in 100 should be right")

    precision = models.PositiveSmallIntegerField(choices=Precision, default=Precision.OFF)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = verbose_name_plural = _("Automatic assignment")
        default_permissions = ("change",)

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.order_by("pk").last() or cls()
