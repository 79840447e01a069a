"""The pages exist only with WENBAN_INCIDENTS on."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest

Result = TypeVar("Result")


def when_on(view: Callable[..., Result]) -> Callable[..., Result]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Result:
        if not settings.INCIDENTS:
            raise Http404
        return view(request, **arguments)

    return guarded
