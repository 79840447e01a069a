"""Finding and running the control plane's programs."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

# Where .ci/install-servers puts them.
TOOLS = Path.home() / ".cache" / "wenban" / "tools" / "bin"


def program(name: str) -> str:
    if not (found := shutil.which(name, path=os.pathsep.join([str(TOOLS), os.environ["PATH"]]))):
        raise FileNotFoundError(f"{name} is not installed; .ci/install-servers installs it")
    return found


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@contextmanager
def running(folder: Path, name: str, *command: str) -> Iterator[subprocess.Popen[bytes]]:
    with (
        (folder / f"{name}.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def serving(folder: Path, name: str, *options: str) -> AbstractContextManager[subprocess.Popen[bytes]]:
    return running(folder, name, program(name), *options)
