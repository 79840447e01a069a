from collections.abc import Mapping

from django.contrib.auth.models import User

from chatbot.guides.models import AuditEntry


def log(
    author: User | None,
    action: AuditEntry.Action,
    guide: str = "",
    detail: str = "",
    *,
    release: int | None = None,
    counts: Mapping[str, int] | None = None,
) -> AuditEntry:
    """No author means a command."""
    return AuditEntry.objects.create(
        who=author.username if author else "",
        action=action,
        guide=guide,
        detail=detail,
        release=release,
        counts=dict(counts or {}),
    )
