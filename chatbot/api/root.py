"""Version 1 of the REST API: its routers, its page, and how it words a fault."""

from collections.abc import Callable
from typing import Any

from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.views.defaults import page_not_found
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.docs import Swagger
from ninja.renderers import JSONRenderer

from chatbot.api.office import drafts, guides, labels, tickets, training
from chatbot.api.office.access import needs
from chatbot.chat import api as chat
from chatbot.chat import incoming
from chatbot.chat.presenting import unreadable
from chatbot.desk.tickets import api as citizens_tickets
from chatbot.guides.errors import RefusedError
from kg.readers import MAX_BYTES

ADMIN_PATH = "/api/v1/admin/"
# A guide file, and the form around it.
MAX_ADMIN_BYTES = MAX_BYTES + incoming.MAX_BYTES
DESCRIPTION = """Answers citizens' questions in the words of the office's own guide.

Calls under `/admin/` need a token, which is made in the admin or by `wenban api_token create`, and have the
permissions of its account. The others need no login. Add `?lang=en` for messages in English.
Within version 1, fields and endpoints are only added."""


class Utf8Renderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


api = NinjaAPI(
    title="Wenban",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    renderer=Utf8Renderer(),
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
api.add_router("", chat.router, tags=["Chat"])
api.add_router("/tickets", citizens_tickets.router, tags=["Tickets"])
for title, module in {
    "guides": guides,
    "drafts": drafts,
    "labels": labels,
    "tickets": tickets,
    "training": training,
}.items():
    api.add_router("/admin", module.router, auth=needs(), tags=[f"Admin: {title}"])


def _fault(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """A chat client gets a reply of the usual shape, which it can show as it shows any other."""
    if not request.path_info.startswith(ADMIN_PATH):
        reason, status = ("too_long", 413) if status == 413 else ("malformed", 400)
        return api.create_response(request, unreadable(reason), status=status)
    response = api.create_response(request, {"message": message}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case HttpError():
            return _fault(request, error.status_code, error.message)
        case ValidationError():
            places = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors[:5])
            return _fault(request, 400, "; ".join(places).encode(errors="replace").decode())
        case Http404():
            return _fault(request, 404, "Not found")
        case RefusedError():
            return _fault(request, 409, str(error))
        case exceptions.ValidationError():
            return _fault(request, 409, error.messages[0])
    return _fault(request, 400, "Cannot parse request body")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith(("/api/", "/v1/")):
        return api.create_response(request, {"message": "Not found"}, status=404)
    return page_not_found(request, exception)


def refuse_large_bodies(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        limit = MAX_ADMIN_BYTES if request.path_info.startswith(ADMIN_PATH) else incoming.MAX_BYTES
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limit:
            return _fault(request, 413, f"The body is over {limit:,} bytes")
        return view(request, **arguments)

    return checked


api.add_decorator(refuse_large_bodies, mode="view")
for kind in (
    HttpError,
    ValidationError,
    Http404,
    RefusedError,
    exceptions.ValidationError,
    exceptions.SuspiciousOperation,
    MultiPartParserError,
):
    api.add_exception_handler(kind, explain)
