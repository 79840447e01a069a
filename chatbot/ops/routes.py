from functools import lru_cache

from django.conf import settings
from django.urls import Resolver404, resolve

LONGEST_PATH = 200


def route_of(path: str) -> str:
    """The pattern that a path matches. Unlike the path, it holds nothing that a visitor wrote."""
    return _route_of(path[:LONGEST_PATH])


@lru_cache(maxsize=1024)
def _route_of(path: str) -> str:
    if path.startswith(settings.STATIC_URL):
        return settings.STATIC_URL
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "unknown"
