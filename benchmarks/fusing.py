"""Times the fusion of 20,000 rows: python -m benchmarks.fusing

The rows are guangdong.csv and copies of it under other cities' names, so each has many near misses.
Both stages are timed, against a live guide of the original rows. So is an upload that renames every row.
"""

import resource
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from time import perf_counter, process_time

from benchmarks.common import enter, show
from benchmarks.flows.inputs import guide_rows

ROWS = 20_000


def timed(name: str, work) -> None:
    start, cpu_start = perf_counter(), process_time()
    found = work()
    seconds = {"s": round(perf_counter() - start, 1), "CPU s": round(process_time() - cpu_start, 1)}
    show(name, seconds | {"peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} | found)


def main() -> None:
    from chatbot.fusion.proposing import propose
    from chatbot.guides.versions import with_ids

    live, rows = with_ids("live", guide_rows(2262), [], set()), with_ids("new", guide_rows(ROWS), [], set())
    timed(f"fusing {len(rows)} rows", lambda: Counter(f"{p.kind} {p.stage}" for p in propose(rows, live)))

    def followed() -> dict[str, int]:
        found = with_ids(
            "new", [replace(row, item=f"办理{row.item}", row_id="") for row in rows], rows, set()
        )
        return {"followed": sum(old.row_id == new.row_id for old, new in zip(rows, found, strict=True))}

    timed(f"renaming {len(rows)} rows", followed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        enter(Path(home))
        main()
