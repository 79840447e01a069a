"""Redis as the cache, with this process's memory standing in while Redis is down or hung."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

REST_SECONDS = 5

log = logging.getLogger(__name__)


class _Backends:
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        self._redis, self._memory = RedisCache(location, params), LocMemCache(__name__, params)
        self._resting_until = 0.0

    def call(self, method: str, *arguments: Any, **options: Any) -> Any:
        if monotonic() >= self._resting_until:
            try:
                return getattr(self._redis, method)(*arguments, **options)
            except RedisError as error:
                self._resting_until = monotonic() + REST_SECONDS
                log.warning("Redis failed, so this process caches by itself for now: %s", error)
        return getattr(self._memory, method)(*arguments, **options)


# Django makes a cache object for each socket and each thread. They share one pool of connections.
_by_location: dict[str, _Backends] = {}


def _passed_on(method: str) -> Callable[..., Any]:
    return lambda self, *arguments, **options: self.backends.call(method, *arguments, **options)


class ForgivingRedisCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.backends = _by_location.setdefault(location, _Backends(location, params))

    add, get, set, touch, delete, incr, clear = map(
        _passed_on, ("add", "get", "set", "touch", "delete", "incr", "clear")
    )
