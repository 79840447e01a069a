"""How much the starter gains from labels made in the review queue's order, and in random order.

    python -m benchmarks.learning_curve

Simulated citizens ask the training questions and report every wrong option or answer, and a simulated clerk
works the real queue. It holds only what went badly, so once it is empty the rest follow in random order.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.common import DATA, enter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, default=DATA, help="holds guides/linyi.csv and questions/{train,dev}.jsonl"
    )
    parser.add_argument("--labels", type=int, nargs="+", default=[0, 100, 300, 1000], help="where to score")
    parser.add_argument("--shuffles", type=int, default=3, help="how many random orders to average")
    arguments = parser.parse_args()
    files = [
        arguments.data / name for name in ("guides/linyi.csv", "questions/train.jsonl", "questions/dev.jsonl")
    ]
    if missing := [str(file) for file in files if not file.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if arguments.shuffles < 1 or min(arguments.labels) < 0:
        parser.error("--shuffles must be at least 1, and --labels at least 0")
    with tempfile.TemporaryDirectory(prefix="wenban-curve-") as home:
        enter(Path(home))
        from benchmarks.curves import print_curves

        print_curves(*files, sorted(set(arguments.labels)), arguments.shuffles)


if __name__ == "__main__":
    main()
