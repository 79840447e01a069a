"""A server with over 30,000 published replies: python -m benchmarks.letters [HOME TO START FROM]

The first run fills a home with the training letters, six times over with other dates, and keeps it.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter, sleep

import numpy as np

from benchmarks.common import DATA, HOMES, publish, show, wenban
from benchmarks.served import Served

COPIES = 6
GUIDE_QUESTION = "死亡注销需要什么材料"
NEW_QUESTION = "观赏鸽足环备案怎么办理"


def fill(home: Path, letters: list[dict[str, str]]) -> None:
    publish(home, "linyi")
    for copy in range(COPIES):
        moved = [each | {"date": str(date.fromisoformat(each["date"]) + timedelta(copy))} for each in letters]
        (file := home / "letters.jsonl").write_text("\n".join(map(json.dumps, moved)))
        start = perf_counter()
        said = wenban(home, "import_letters", file, "--publish").decode().splitlines()[-1]
        show("import_letters --publish", {"s": round(perf_counter() - start, 1), "": said})


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - start)


def spread(times: list[float]) -> dict[str, object]:
    p50, p95 = np.percentile(times, [50, 95]).round(1)
    return {"n": len(times), "p50 ms": p50, "p95 ms": p95, "max ms": round(max(times), 1)}


def seconds_until(server: Served, question: str, *, shown: bool, meanwhile: list[float]) -> float:
    start = perf_counter()
    while any(each["question"] == question for each in server.ask(question)["replies"]) != shown:
        if perf_counter() - start > 120:
            raise RuntimeError("The change never took effect")
        meanwhile.append(milliseconds(server.ask, GUIDE_QUESTION))
        sleep(0.1)
    return round(perf_counter() - start, 2)


def measure(server: Served, letters: list[dict[str, str]]) -> None:
    for question, name in (
        (f"信鸽{NEW_QUESTION}", "first index, from the start"),
        (NEW_QUESTION, "a new reply"),
    ):
        form = server.open("/admin/replies/staffreply/new/").xpath("//form[.//textarea]")[0]
        listing = server.submit(form, question=question, text=f"{question}：到市信鸽协会填表备案。")
        meanwhile = [milliseconds(server.ask, GUIDE_QUESTION)]
        show(name, {"s": seconds_until(server, question, shown=True, meanwhile=meanwhile)})
        show("  guide answers meanwhile", spread(meanwhile))
    server.submit(listing.xpath("//form[contains(@action, '/withdraw/')]")[0])
    show("a withdrawal", {"s": seconds_until(server, NEW_QUESTION, shown=False, meanwhile=[])})
    sleep(3)
    show("guide answers", spread([milliseconds(server.ask, GUIDE_QUESTION) for _ in range(100)]))
    others = [letter["text"] for letter in letters if not letter["household"]][::70]
    show("letters on other subjects", spread([milliseconds(server.ask, text) for text in others]))
    show("peak memory", {"MB": round(server.peak_megabytes())})


def main() -> None:
    letters = list(map(json.loads, (DATA / "letters" / "train.jsonl").read_bytes().splitlines()))
    start = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    home = HOMES / f"many_replies_{start.name if start else 'untrained'}"
    if not (home / "filled").exists():
        shutil.rmtree(home, ignore_errors=True)  # what a stopped run left
        if start:
            shutil.copytree(start, home)
        fill(home, letters)
        (home / "filled").touch()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Served(shutil.copytree(home, Path(scratch, "home"))) as server,
    ):
        measure(server, letters)


if __name__ == "__main__":
    main()
