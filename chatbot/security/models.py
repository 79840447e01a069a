from axes.models import AccessAttempt
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class ApiToken(models.Model):
    """Lets another system act as an account. Revoked ones are kept, as a record."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    # SHA-256 of the secret, which is random and long enough to need no salt.
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, to tell tokens apart by.
    ending = models.CharField(max_length=4)
    # A name, so that it outlives the account. Empty for a command.
    made_by = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        default_permissions = ("change",)
        verbose_name = verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name


class FailedLogin(AccessAttempt):
    """The records of django-axes, under a name of ours."""

    class Meta:
        proxy = True
        default_permissions = ("delete",)
        verbose_name = verbose_name_plural = _("Failed logins")
