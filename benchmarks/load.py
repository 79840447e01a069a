"""Chat under load, against a server that this script starts on loopback and stops again.

python -m benchmarks.load steady triple   the default stack: 150 questions a second, then three times that
python -m benchmarks.load training        20 a second, while the worker trains
python -m benchmarks.load production      the highest rate at which the production stack keeps the p99
"""

import argparse
import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import psutil
import uvloop

from benchmarks.common import publish, show, trained_home, wenban
from benchmarks.crowd import Crowd, Tally
from benchmarks.served import Served
from benchmarks.stacks import production_stack
from chatbot.server.web import allow_many_sockets

P99_MS = 250
SECONDS = {"steady": 300, "triple": 20, "training": 60, "production": 40}
COUNT_TURNS = "from chatbot.chat.models import Turn; print(Turn.objects.count())"
START_TRAINING = """
import time
from chatbot.training.jobs import request_training
job = request_training()
while job.state in ("queued", "running") and not job.progress:
    time.sleep(0.2)
    job.refresh_from_db()
"""
SHOW_TRAINING = (
    "from chatbot.training.models import Job; job = Job.objects.last(); print(job.state, job.progress)"
)


def processes(served: Served) -> list[psutil.Process]:
    server = psutil.Process(served.process.pid)
    return [server, *server.children(recursive=True)]


def cpu_seconds(served: Served) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes(served))


def web_megabytes(served: Served) -> int:
    return sum(each.memory_info().rss for each in processes(served) if "serve" in each.cmdline()) >> 20


async def measure(name: str, served: Served, crowd: Crowd, rate: float, seconds: float) -> Tally:
    server_cpu, own_cpu, memory = cpu_seconds(served), process_time(), [web_megabytes(served)]
    asking = asyncio.create_task(crowd.ask(rate, seconds))
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        memory.append(web_megabytes(served))
    tally = await asking
    cost = {
        "answered_a_second": round(len(tally.answered) / seconds),
        "server_cpu_ms_a_turn": round(1000 * (cpu_seconds(served) - server_cpu) / len(tally.answered), 1),
        "script_cpu_ms_a_turn": round(1000 * (process_time() - own_cpu) / tally.sent, 1),
    }
    state = {"sockets": crowd.open_sockets, "web_mb": memory, "statuses": dict(tally.statuses)}
    show(f"{name}: {rate:g} a second for {seconds:g} s", tally.figures() | cost | state)
    return tally


async def find_rate(served: Served, crowd: Crowd, ceiling: float, seconds: float) -> list[Tally]:
    """Halves the range in short trials, and then steps down until a long one holds."""
    tallies, low, high = [], 0.0, ceiling
    for _ in range(4):
        rate = round((low + high) / 2)
        tallies.append(await measure("trial", served, crowd, rate, seconds / 4))
        low, high = (rate, high) if tallies[-1].holds(P99_MS) else (low, rate)
    for rate in (round(low * share) for share in (1, 0.85, 0.7) if low):
        tallies.append(await measure("production", served, crowd, rate, seconds))
        if tallies[-1].holds(P99_MS):
            show("production holds", {"a_second": rate})
            break
    return tallies


async def drive(served: Served, options: argparse.Namespace) -> None:
    crowd, before = Crowd(), int(served.shell(COUNT_TURNS))
    await crowd.arrive(served.address, options.sockets)
    tallies = [await crowd.ask(20, options.warm_up)]
    for name in options.scenarios:
        seconds = options.seconds or SECONDS[name]
        if name == "production":
            tallies += await find_rate(served, crowd, 1.6 * options.rate, seconds)
        elif name == "training":
            await asyncio.to_thread(served.shell, START_TRAINING)
            tallies.append(await measure(name, served, crowd, 20, seconds))
            show(
                "the training run",
                {"state_and_progress": await asyncio.to_thread(served.shell, SHOW_TRAINING)},
            )
        else:
            rate = options.rate * (3 if name == "triple" else 1)
            tallies.append(await measure(name, served, crowd, rate, seconds))
    await crowd.leave()
    log = served.log.read_text()
    totals = {
        "answered": sum(len(tally.answered) for tally in tallies),
        "turns_in_the_database": int(served.shell(COUNT_TURNS)) - before,
        "model": served.ask("你好")["model"],
        "neo4j_failovers": log.count("embedded graph takes over"),
    }
    show("in all", totals)
    print(log[-2000:], end="")


@contextmanager
def server(folder: Path, options: argparse.Namespace) -> Iterator[Served]:
    home = folder / "home"
    if options.starter:
        publish(home, "linyi")
    else:
        shutil.copytree(trained_home("labelled"), home, ignore=shutil.ignore_patterns("cache", "queue"))
    if "production" not in options.scenarios:
        with Served(home, WEB_PROCESSES=options.workers or 1) as served:
            yield served
        return
    wenban(home, "backup", folder / "office.zip")
    with production_stack() as stack:
        served = Served(folder / "host", WEB_PROCESSES=options.workers or 2, **stack.new_office())
        served.command("restore", str(folder / "office.zip")).check_returncode()
        with served:
            yield served


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenarios", nargs="+", choices=SECONDS)
    parser.add_argument("--starter", action="store_true", help="without a trained model")
    parser.add_argument("--rate", type=float, default=150)
    parser.add_argument("--sockets", type=int, default=2000)
    parser.add_argument("--seconds", type=float, help="of each scenario")
    parser.add_argument("--warm-up", type=float, default=5, help="seconds at 20 a second, not timed")
    parser.add_argument("--workers", type=int, help="web processes; default 1, and 2 for production")
    options = parser.parse_args()
    allow_many_sockets()
    with TemporaryDirectory() as folder, server(Path(folder), options) as served:
        uvloop.run(drive(served, options))


if __name__ == "__main__":
    main()
