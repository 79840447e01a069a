import socket
from typing import Any

import uvicorn
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from chatbot import commands
from chatbot.desk.replies import published
from chatbot.desk.reports.upkeep import start_upkeep
from chatbot.guides import live
from chatbot.guides.background.runner import start_scheduler
from chatbot.guides.publishing import publish_sample
from chatbot.server.children import start_child
from chatbot.server.first_start import ADMIN_NAME, create_first_admin

# Far above any question, and low enough that one frame cannot fill the memory.
MAX_FRAME_BYTES = 1 << 20


class Command(commands.Command):
    help = "Serve the chat and the admin. An empty home gets the sample guide and an admin account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help="see docs/settings.md before leaving loopback"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port}: {error}. Choose another with --port."
            ) from error
        publish_sample()
        live.engine()
        start_scheduler()
        start_upkeep()
        published.ranking.watch()
        config = uvicorn.Config(
            "chatbot.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws_max_size=MAX_FRAME_BYTES,
            timeout_graceful_shutdown=3,
        )
        config.load()
        # Imports every view now, or the first visitor would wait for that.
        reverse("chat")
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        self.stdout.write(f"Chat:  {address}/\nAdmin: {address}/admin/")
        if password := create_first_admin():
            self.stdout.write(f"Admin user: {ADMIN_NAME}\nAdmin password: {password}")
            self.stdout.write(f"It is shown only once; `wenban changepassword {ADMIN_NAME}` sets another.")
        self.stdout.flush()
        with start_child("worker"):
            uvicorn.Server(config).run([listener])
