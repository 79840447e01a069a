from typing import Any

from chatbot import commands, files
from chatbot.celery import app
from chatbot.ops.restarting import after_restore, start_again
from chatbot.server.children import has_parent
from chatbot.server.repeating import repeat
from chatbot.server.signals import worker_looking, worker_starting

LOOK_SECONDS = 10


class Command(commands.Command):
    help = "Run background jobs. `serve` starts one of these by itself, unless WENBAN_OWN_WORKER is off."
    endless = True

    def handle(self, *args: Any, **options: Any) -> None:
        # `serve` starts its own again.
        if not has_parent.is_set():
            after_restore(start_again)
        worker_starting.send(None)
        repeat("Looking for unfinished jobs", lambda: worker_looking.send(None), LOOK_SECONDS)
        # A worker with a home of its own would keep its copies of deleted models.
        repeat("Clearing this host's cache", files.prune_cache, files.PRUNE_SECONDS)
        app.Worker(
            pool="threads",
            concurrency=2,
            quiet=True,
            loglevel="WARNING",
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
