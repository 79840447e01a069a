"""Kills each part of the production stack in turn, and fills the disk under both stacks.

    python -m benchmarks.faults [FAULT ...]

Meanwhile citizens ask and leave tickets, staff label, and an admin publishes. It starts every server itself,
on loopback. The disks that it fills are small ones of its own in memory, and mounting those takes root.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import show
from benchmarks.served import Served
from benchmarks.stacks import AWAIT_JOBS, GUIDE, QUEUE_JOB, Stack, edition, production_stack
from benchmarks.traffic import Traffic
from tests.servers.services import Service, wait_until

OUTAGE_SECONDS = 8
DISK_MEGABYTES = 700
FAULTS = ("web", "worker", "redis", "redis_hung", "neo4j", "neo4j_hung", "postgresql", "disk", "sqlite_disk")
# Every question must be answered throughout these.
HARMLESS = ("worker", "redis", "redis_hung", "neo4j", "neo4j_hung")

Fault = Callable[[], AbstractContextManager[object]]


@contextmanager
def killed_child(served: Served, command: str) -> Iterator[None]:
    before = served.children(command)
    before[0].kill()
    yield
    wait_until(lambda: len(served.children(command)) == len(before))


@contextmanager
def killed(service: Service) -> Iterator[None]:
    service.kill()
    yield
    service.start()


@contextmanager
def hung(service: Service) -> Iterator[None]:
    service.freeze()
    yield
    service.thaw()


@contextmanager
def filled(disk: Path, database: Service | None = None) -> Iterator[None]:
    with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        for _ in range(DISK_MEGABYTES + 1):
            ballast.write(bytes(1 << 20))
    yield
    (disk / "ballast").unlink()
    # PostgreSQL may stop when it cannot write its log. Starting it again is its service manager's job.
    if database and database.process.poll() is not None:
        database.start()


@contextmanager
def small_disk(folder: Path) -> Iterator[Path]:
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m", "tmpfs", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def office(home: Path, log: Path, **settings: object) -> Iterator[Traffic]:
    served = Served(home, **settings)
    served.log = log
    with served:
        served.publish(served.upload(f"{GUIDE}.csv", edition(0)))
        served.use_admin_api()
        yield Traffic(served)


def survives(name: str, traffic: Traffic, fault: Fault, stack: Stack | None = None) -> bool:
    """The fault strikes just after a release was approved. Jobs are queued while nothing can take them."""
    served, draft = traffic.served, traffic.next_draft()
    with traffic.running() as seen:
        time.sleep(1)
        served.approve(draft)
        with fault():
            if name in ("worker", "redis"):
                served.shell(QUEUE_JOB)
            time.sleep(OUTAGE_SECONDS)
        mended = time.monotonic()
        wait_until(lambda: traffic.all_work_since(mended))
        recovery = time.monotonic() - mended
        traffic.await_release()
        served.shell(AWAIT_JOBS)
        if stack:
            wait_until(lambda: stack.neo4j_holds(traffic.live_cell()))
    lost = traffic.lost()
    show(name, dict(sorted(seen.items())) | {"lost": lost, "back_in_s": round(recovery, 1)})
    return not (lost or seen["wrong"] or (name in HARMLESS and seen["unanswered"]))


def on_production(names: list[str], folder: Path, disk: Path) -> list[bool]:
    with (
        production_stack(disk) as stack,
        office(disk / "host", folder / "production.log", WEB_PROCESSES=2, **stack.new_office()) as traffic,
    ):
        faults: dict[str, Fault] = {
            "web": partial(killed_child, traffic.served, "serve"),
            "worker": partial(killed_child, traffic.served, "worker"),
            "redis": partial(killed, stack.redis),
            "redis_hung": partial(hung, stack.redis),
            "neo4j": partial(killed, stack.neo4j),
            "neo4j_hung": partial(hung, stack.neo4j),
            "postgresql": partial(killed, stack.postgres),
            "disk": partial(filled, disk, stack.postgres),
        }
        return [survives(name, traffic, faults[name], stack) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"default: all of {', '.join(FAULTS)}")
    parser.add_argument("--logs", type=Path, help="a folder that keeps the servers' logs")
    options = parser.parse_args()
    if unknown := set(names := options.faults or FAULTS) - set(FAULTS):
        parser.error(f"no such fault: {min(unknown)}")
    if (needs_disk := any(name.endswith("disk") for name in names)) and os.geteuid():
        parser.error("the disk faults need root; name the others")
    with TemporaryDirectory() as scratch:
        # PostgreSQL runs as another user.
        (folder := Path(scratch)).chmod(0o711)
        logs, results = options.logs or folder, []
        with small_disk(folder / "disk") if needs_disk else nullcontext(folder) as disk:
            if others := [name for name in names if name != "sqlite_disk"]:
                results += on_production(others, logs, disk)
                shutil.rmtree(disk / "host")
            if "sqlite_disk" in names:
                with office(disk / "home", logs / "default.log") as traffic:
                    results.append(survives("sqlite_disk", traffic, partial(filled, disk)))
    sys.exit(0 if all(results) else "Something was lost, wrong or unanswered.")


if __name__ == "__main__":
    main()
