import argparse
import signal
import socket
from contextlib import ExitStack, suppress
from threading import Event
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from chatbot import commands
from chatbot.guides import live
from chatbot.guides.publishing import publish_sample
from chatbot.ops.restarting import inherited_listener, served_again_after_restore
from chatbot.server.first_start import ADMIN_NAME, create_first_admin
from chatbot.server.supervising import kept_running
from chatbot.server.web import BACKLOG, run_web, shared_metrics


class Command(commands.Command):
    help = "Serve the chat and the admin. An empty home gets the sample guide and an admin account."
    endless = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help="see docs/deployment.md before leaving loopback"
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=settings.WEB_PROCESSES,
            help="how many web processes; with several, one that dies is started again",
        )
        parser.add_argument("--listener", type=int, help=argparse.SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, workers: int, listener: int | None, **_: Any) -> None:
        if listener is not None:
            connection.close()
            run_web(socket.socket(fileno=listener))
            return
        if workers < 1:
            raise CommandError("There must be at least one web process.")
        listening = inherited_listener() or _listen(host, port)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with served_again_after_restore(listening), suppress(KeyboardInterrupt), ExitStack() as children:
            with self.showing_progress():
                publish_sample()
                # After an upgrade this builds for a while. Several processes each load their own.
                if workers == 1:
                    live.engine()
            self._announce(host, listening.getsockname()[1])
            connection.close()
            if settings.OWN_WORKER:
                children.enter_context(kept_running("worker"))
            if workers == 1:
                run_web(listening)
                return
            shared = listening.fileno()
            children.enter_context(shared_metrics())
            for _number in range(workers):
                children.enter_context(kept_running("serve", "--listener", str(shared), listeners=[shared]))
            Event().wait()

    def _announce(self, host: str, port: int) -> None:
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        self.stdout.write(f"Chat:  {address}/\nAdmin: {address}/admin/")
        if password := create_first_admin():
            self.stdout.write(f"Admin user: {ADMIN_NAME}\nAdmin password: {password}")
            self.stdout.write(f"It is shown only once; `wenban changepassword {ADMIN_NAME}` sets another.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another with --port.") from error
