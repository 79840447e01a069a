"""Making, checking and revoking the tokens of the admin API."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from chatbot.security.models import ApiToken

# Lets a scanner for leaked secrets know one.
PREFIX = "wenban_"
# So that reading does not cost a write at every call.
USE_NOTED_EVERY = timedelta(minutes=1)


def issue(user: User, name: str, *, author: User | None = None) -> str:
    """The secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    made_by = author.username if author else ""
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:], made_by=made_by)
    return secret


def holders() -> QuerySet[User]:
    """The accounts that could sign in to the admin. A token rests while its account is not among them."""
    return User.objects.filter(is_active=True, is_staff=True).order_by("username")


def holder_of(secret: str) -> User | None:
    usable = ApiToken.objects.filter(digest=_digest(secret), revoked_at=None, user__in=holders())
    token = usable.select_related("user").first()
    if token is None:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=token.pk).update(used_at=now)
    return token.user


def revoke(tokens: QuerySet[ApiToken]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
