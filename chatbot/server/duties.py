"""What every web process does besides answering. Where only one may, it takes a lock."""

import asyncio
import gc
from typing import Any

from django.conf import settings
from django.db import connection
from django.urls import reverse

from chatbot import files, graphs
from chatbot.desk.letters import suggesting
from chatbot.desk.replies import published
from chatbot.desk.reports.upkeep import start_upkeep
from chatbot.desk.routing.advising import let_go_of_deleted
from chatbot.guides import live
from chatbot.guides.background.runner import start_scheduler
from chatbot.server.collecting import SWEEP_SECONDS, collector
from chatbot.server.repeating import repeat
from chatbot.training import forgetting


def warm_up() -> None:
    # Imports every view now, or the first visitor would wait for that.
    reverse("chat")
    gc.callbacks.append(collector.watch)
    live.engine()
    collector.sweep()


def start_duties() -> None:
    warm_up()
    connection.close()
    # So that an idle process has switched before its next visitor comes.
    repeat("Following the pointer", live.engine, 1)
    repeat("Collecting garbage", collector.sweep, SWEEP_SECONDS)
    repeat("Clearing this host's cache", files.prune_cache, files.PRUNE_SECONDS)
    start_scheduler()
    start_upkeep()
    repeat("Replacing models that hold deleted records", forgetting.forget_deleted, forgetting.EVERY_SECONDS)
    repeat("Unloading deleted models", let_go_of_deleted, 3600)
    published.ranking.watch()
    repeat("Indexing letters", suggesting.index_ahead, suggesting.AHEAD_SECONDS)
    if settings.NEO4J_URL:
        repeat("Filling Neo4j", graphs.mend_copies, 2)
        repeat("Pruning Neo4j", graphs.prune_copies, graphs.UNUSED_SECONDS / 6)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """The server takes no connection until this process can answer."""
    await receive()
    try:
        await asyncio.to_thread(start_duties)
    except Exception:
        await send({"type": "lifespan.startup.failed"})
        raise
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})
