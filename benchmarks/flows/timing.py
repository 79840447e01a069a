"""Seconds, CPU and memory of one step, in a command or in a server."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import perf_counter

import psutil

from benchmarks.common import show
from benchmarks.served import WENBAN, Served, peak_megabytes

LOOK_SECONDS = 0.05


class _Meter:
    """Polls, since the peak that the kernel reports for a child that ended includes its parent's."""

    def __init__(self, pid: int) -> None:
        self.process, self._done = psutil.Process(pid), Event()
        self._started, self._peak, self._together = perf_counter(), 0.0, 0
        self._watcher = Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _watch(self) -> None:
        while not self._done.is_set():
            self._look()
            self._done.wait(LOOK_SECONDS)

    def _look(self) -> None:
        with suppress(psutil.Error, OSError, IndexError):
            self._peak = peak_megabytes(self.process.pid)
            # Until it runs a program of its own, a child shows its parent's memory.
            own = self.process.cmdline()
            helpers = [
                c for c in self.process.children() if c.cmdline() != own and "worker" not in c.cmdline()
            ]
            held = sum(each.memory_info().rss for each in (self.process, *helpers))
            self._together = max(self._together, held >> 20)

    def report(self, name: str, cpu: float) -> None:
        seconds = perf_counter() - self._started
        self._done.set()
        self._watcher.join()
        self._look()
        figures = {"seconds": f"{seconds:5.1f}", "cpu": f"{cpu:5.1f}", "peak MB": f"{self._peak:4.0f}"}
        show(name, figures | ({"with children": self._together} if self._together > self._peak + 10 else {}))


def run(name: str, office: Served, *arguments: object, feed: Path | None = None, status: int = 0) -> None:
    """Times a command, which must end with `status`."""
    log = office.home / "command.log"
    with Path(feed or os.devnull).open("rb") as lines, log.open("wb") as output:
        command = [*WENBAN, *map(str, arguments)]
        process = subprocess.Popen(command, env=office.environment, stdin=lines, stdout=output, stderr=output)
    meter = _Meter(process.pid)
    _, ended, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ended)
    if process.returncode != status:
        raise RuntimeError(f"{name} ended with {process.returncode}:\n{log.read_text()[-2000:]}")
    meter.report(f"command: {name}", usage.ru_utime + usage.ru_stime)


@contextmanager
def timed(name: str, office: Served) -> Iterator[None]:
    """Times what the block has a running server do."""
    meter = _Meter(office.process.pid)
    before = cpu_seconds(meter.process)
    yield
    meter.report(name, cpu_seconds(meter.process) - before)


def cpu_seconds(process: psutil.Process) -> float:
    """With its children that have ended."""
    return float(sum(process.cpu_times()[:4]))
