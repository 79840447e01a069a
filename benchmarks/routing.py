"""Routing on the dev letters, through the commands: `python -m benchmarks.routing [speed]`."""

import json
import sys
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.common import DATA, HOMES, enter, show, wenban
from nlp.routing.evaluation import read_routed_letters

DEV = DATA / "letters" / "dev.jsonl"


def routing_home() -> Path:
    """With the training letters, and neither duty texts nor an event corpus."""
    home = HOMES / "routing"
    if not (home / "files" / "models").exists():
        wenban(home, "import_letters", DATA / "letters" / "train.jsonl")
        start = perf_counter()
        print(wenban(home, "train", "routing").decode().strip())
        print(f"Trained in {(perf_counter() - start) / 60:.1f} minutes")
    return home


def accuracy() -> None:
    figures = json.loads(wenban(routing_home(), "evaluate", DEV, "--part", "routing", "--json"))
    del figures["failures"]
    show("Dev letters", figures)


def speed() -> None:
    enter(routing_home())
    from chatbot.desk.routing.advising import adviser

    start = perf_counter()
    advising, times = adviser(), []
    loading = perf_counter() - start
    for letter in read_routed_letters(DEV.read_bytes()):
        start = perf_counter()
        advising.advise(letter.request)
        times.append(1000 * (perf_counter() - start))
    median, p95 = np.percentile(times, [50, 95]).round(1)
    show("One letter", {"median_ms": median, "p95_ms": p95, "loading_s": round(loading, 1)})


if __name__ == "__main__":
    if sys.argv[1:] != ["speed"]:
        accuracy()
    speed()
