"""Routing on the dev letters, through the commands: `python -m benchmarks.routing [speed]`.

The model has the training letters, and neither duty texts nor an event corpus.
"""

import json
import sys
from time import perf_counter

import numpy as np

from benchmarks.common import DATA, enter, show, trained_home, wenban
from nlp.routing.evaluation import read_routed_letters

DEV = DATA / "letters" / "dev.jsonl"


def accuracy() -> None:
    figures = json.loads(wenban(trained_home("routing"), "evaluate", DEV, "--part", "routing", "--json"))
    del figures["failures"]
    show("Dev letters", figures)
    from chatbot.training.models import ModelVersion

    recorded = ModelVersion.objects.filter(part="routing").latest("pk").figures
    show("The latest training letters, held out", recorded["variants"][recorded["variant"]])


def speed() -> None:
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
    enter(trained_home("routing"))
    if sys.argv[1:] != ["speed"]:
        accuracy()
    speed()
