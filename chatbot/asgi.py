"""HTTP and WebSocket in one application: `uvicorn --no-proxy-headers chatbot.asgi:application`.

Without that option uvicorn believes X-Forwarded-For from loopback, whatever WENBAN_TRUSTED_PROXIES says.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import path, re_path
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chatbot.settings")
# Django's own ASGI handler opens a database connection for each request and changes threads at each
# middleware. A pool of WSGI threads does neither.
django_application: Any = get_wsgi_application()
http = WSGIMiddleware(django_application)

from chatbot.chat.sockets import ChatConsumer, NoSuchSocket  # noqa: E402
from chatbot.desk.tickets.sockets import TicketConsumer  # noqa: E402
from chatbot.ops.measuring import Measured  # noqa: E402
from chatbot.ops.probes import Probes  # noqa: E402
from chatbot.security.sockets import SocketGate  # noqa: E402
from chatbot.server.admission import Admission  # noqa: E402
from chatbot.server.duties import lifespan  # noqa: E402

sockets = URLRouter(
    [
        path("ws/chat", ChatConsumer.as_asgi()),
        path("ws/tickets", TicketConsumer.as_asgi()),
        re_path("", NoSuchSocket.as_asgi()),
    ]
)
protocols = ProtocolTypeRouter({"http": http, "lifespan": lifespan, "websocket": SocketGate(sockets)})
admitted: Any = Admission(protocols)
application = Probes(Measured(ProxyHeadersMiddleware(admitted, settings.TRUSTED_PROXIES)))
