"""Checks on the settings that say whom to trust. A slip in one must stop the start, not open a door."""

import ipaddress
import re

from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+)(:\d{1,5})?/?", re.ASCII)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def networks(name: str, values: list[str]) -> list[str]:
    try:
        return [str(ipaddress.ip_network(value.strip())) for value in values]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} takes addresses and networks, such as 127.0.0.1,10.0.0.0/24: {error}."
        ) from None


def origins(name: str, values: list[str]) -> list[str]:
    """As browsers write them in the Origin header."""
    written = []
    for value in values:
        if not (found := _ORIGIN.fullmatch(value.strip().lower())):
            raise ImproperlyConfigured(
                f"{name} takes sites such as https://www.example.gov.cn, with no path or *. It has “{value}”."
            )
        scheme, host, port = found.groups("")
        written.append(f"{scheme}://{host}{'' if port == _USUAL_PORTS[scheme] else port}")
    return written
