"""What the benchmarks that fine-tune one model share: their arguments, data and clock."""

import argparse
import json
import random
from dataclasses import asdict
from time import perf_counter, process_time

import torch

from benchmarks.common import DATA, show
from nlp.neural.tuning import Tuning

HELD_OUT = 500


def read_arguments(parser: argparse.ArgumentParser, encoder: str, default: Tuning):
    parser.add_argument("--encoder", default=encoder)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--held-out", action="store_true", help="score a part of the training data, for choosing settings"
    )
    for name, value in asdict(default).items():
        kind = float if name == "epochs" else type(value)
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, default=value)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    show("Settings", vars(arguments))
    return arguments, Tuning(**{name: getattr(arguments, name) for name in asdict(default)})


def read_splits(name: str, scored: str, held_out: bool) -> tuple[list[dict], list[dict]]:
    def read(split: str) -> list[dict]:
        lines = (DATA / "extraction" / name / f"{split}.jsonl").read_bytes().splitlines()
        return [json.loads(line) for line in lines]

    training = read("train")
    if not held_out:
        return training, read(scored)
    random.Random(0).shuffle(training)
    return training[HELD_OUT:], training[:HELD_OUT]


class Clock:
    def __init__(self) -> None:
        self._wall, self._cpu = perf_counter(), process_time()

    def read(self) -> dict[str, float]:
        return {
            "minutes": round((perf_counter() - self._wall) / 60, 1),
            "cpu_minutes": round((process_time() - self._cpu) / 60, 1),
        }
