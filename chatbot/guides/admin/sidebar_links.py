from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest
from django.urls import reverse


def link_groups(
    request: HttpRequest, title: str, pages: Iterable[tuple[object, str, str, str]]
) -> list[dict[str, Any]]:
    """One group, or none if the user may open no page. A page is a title, icon, URL name and permission."""
    items = [
        {"title": name, "icon": icon, "link": reverse(route)}
        for name, icon, route, permission in pages
        if request.user.has_perm(permission)
    ]
    return [{"title": title, "items": items}] if items else []
