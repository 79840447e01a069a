"""What deleting expired chats costs the citizens who are asking meanwhile."""

import argparse
import statistics
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.common import enter, questions, show
from benchmarks.served import Served

CHAT_TURNS = 2000


def time_chat(server: Served) -> dict[str, object]:
    times = []
    for _ in range(CHAT_TURNS + 1):
        start = perf_counter()
        server.ask("身份证丢了补办要带什么")
        times.append(round(1000 * (perf_counter() - start), 1))
    del times[0]
    p99 = round(statistics.quantiles(times, n=100)[98], 1)
    return {"p50 ms": round(statistics.median(times), 1), "p99 ms": p99, "max ms": max(times)}


def run(home: Path, turns: int) -> None:
    from benchmarks.office.chats import DAYS, add_turns
    from chatbot.chat.models import Turn
    from chatbot.guides import live
    from chatbot.guides.publishing import publish_sample

    publish_sample()
    add_turns([each.text for each in questions("linyi_questions")], turns, list(live.engine().directory.rows))
    oldest = Turn.objects.earliest("pk").pk
    for name, settings in {"chat": {}, "chat, while half expires": {"KEEP_DAYS": DAYS // 2}}.items():
        with Served(home, **settings) as server:
            show(name, time_chat(server) | {"turns deleted": Turn.objects.earliest("pk").pk - oldest})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1_000_000, help="a million need about 4 GB of disk")
    with tempfile.TemporaryDirectory() as scratch:
        enter(Path(scratch))
        run(Path(scratch), parser.parse_args().turns)
