"""One web process."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

import uvicorn

# Far above any question, and low enough that one frame cannot fill the memory.
MAX_FRAME_BYTES = 1 << 20
BACKLOG = 4096
OPEN_FILES = 65536


def run_web(listener: socket.socket) -> None:
    allow_many_sockets()
    # The event loop waits this long for the interpreter at each frame, while turns keep it busy.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        "chatbot.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        backlog=BACKLOG,
        ws_max_size=MAX_FRAME_BYTES,
        # Compression keeps a window of memory for each socket, and a reply is a few kilobytes.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Web processes started meanwhile add up their metrics.

    In memory where there is such a folder: the files are mapped, and on a full disk that kills a process.
    """
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with TemporaryDirectory(prefix="wenban-metrics-", dir=in_memory) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        try:
            yield
        finally:
            del os.environ["PROMETHEUS_MULTIPROC_DIR"]


def allow_many_sockets() -> None:
    """Most systems start a process with room for 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
