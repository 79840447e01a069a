"""Times each long operation through each interface that offers it: python -m benchmarks.flows [PART ...]

A line gives seconds, seconds of CPU, and the peak memory of the command, or of the web process since it
started. `with children` is the most that it held together with the processes that it started, the worker
apart. Memory comes from /proc, so this runs on Linux.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.flows import backups, desk, guides, starting
from benchmarks.flows.trial import INTERFACES, SIZES, Trial

PARTS = {
    "start": starting.start,
    "guides": guides.guides,
    "trained": guides.with_trained_model,
    "labels": desk.labels,
    "letters": desk.letters,
    "prose": desk.prose,
    "backups": backups.backups,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--via", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--postgres", action="store_true", help="restore into a PostgreSQL of its own too")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    # As in an installed copy, which never compiles its source twice.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder), given.sizes, given.via, given.postgres)
        for part in given.parts or PARTS:
            PARTS[part](trial)


if __name__ == "__main__":
    main()
