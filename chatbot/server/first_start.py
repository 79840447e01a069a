import secrets

from django.contrib.auth.models import User
from django.db import transaction

from chatbot.locks import take_turns

ADMIN_NAME = "admin"


@transaction.atomic
def create_first_admin() -> str | None:
    """The new admin's password, where there was no account. It is stored only as a hash."""
    take_turns("first admin")
    if User.objects.exists():
        return None
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser(ADMIN_NAME, password=password)
    return password
