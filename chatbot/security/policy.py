"""The Content Security Policy, on every response. docs/security.md explains the differences."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponseBase

HEADER = "Content-Security-Policy"
ADMIN_PATH = "/admin/"


def policy(
    *, scripts: Sequence[str] = (), connections: Sequence[str] = (), framers: Sequence[str] = ()
) -> str:
    """Only this site's own files, and nothing inline, unless the arguments add to that."""
    directives = {
        "default-src": ["'self'"],
        "script-src": ["'self'", *scripts],
        "connect-src": ["'self'", *connections],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": framers or ["'none'"],
    }
    return "; ".join(" ".join([name, *sources]) for name, sources in directives.items())


STRICT = policy()
# The admin's theme runs on Alpine.js, which compiles the expressions in its attributes.
ADMIN = policy(scripts=["'unsafe-eval'"])


def chat_policy(request: HttpRequest, framers: Sequence[str] = ()) -> str:
    # Older Safari does not count sockets as 'self'. A policy cannot name an IPv6 address.
    host = request.get_host()
    return policy(
        connections=[] if host.startswith("[") else [f"ws://{host}", f"wss://{host}"], framers=framers
    )


def policy_middleware(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault(HEADER, ADMIN if request.path_info.startswith(ADMIN_PATH) else STRICT)
        return response

    return middleware
