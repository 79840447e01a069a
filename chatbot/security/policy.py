"""The Content Security Policy, on every response."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponseBase

HEADER = "Content-Security-Policy"


def policy(
    *,
    scripts: Sequence[str] = (),
    images: Sequence[str] = (),
    connections: Sequence[str] = (),
    framers: Sequence[str] = (),
) -> str:
    """Only this site's own files, and nothing inline, unless the arguments add to that."""
    directives = {
        "default-src": ["'self'"],
        "script-src": ["'self'", *scripts],
        "img-src": ["'self'", *images],
        "connect-src": ["'self'", *connections],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": framers or ["'none'"],
    }
    return "; ".join(" ".join([name, *sources]) for name, sources in directives.items())


STRICT = policy()
LOOSER = {
    # The admin's theme runs on Alpine.js, which compiles the expressions in its attributes.
    "/admin/": policy(scripts=["'unsafe-eval'"]),
    # Swagger UI keeps its icons inside its style sheet.
    "/api/v1/docs": policy(images=["data:"]),
}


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
        own = (text for path, text in LOOSER.items() if request.path_info.startswith(path))
        response.setdefault(HEADER, next(own, STRICT))
        return response

    return middleware
