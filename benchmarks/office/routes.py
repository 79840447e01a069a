"""Every route of the site, read from the resolver, so that a new page joins the tests by itself."""

import re
from uuid import UUID

from django.urls import URLResolver, get_resolver

_PARAMETER = re.compile(r"\(\?P<(?P<group>\w+)>(?P<first>\w*)[^)]*\)|<(?:(?P<kind>\w+):)?(?P<name>\w+)>")


def routes(resolver=None, prefix=""):
    """Each route as Django writes it."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern).strip("^$")
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def address_for(route, known):
    """`known` gives parameters by name. Any other gets a value that at least reaches the view."""

    def value(found):
        fallback = found["first"] or (UUID(int=1) if found["kind"] == "uuid" else 1)
        return str(known.get(found["name"] or found["group"], fallback))

    return "/" + _PARAMETER.sub(value, route)
