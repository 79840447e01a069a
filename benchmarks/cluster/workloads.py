"""Made-up clusters, and seeded queues of pods. Every placement gets the same ones."""

import random
from collections.abc import Iterable
from typing import NamedTuple


class Size(NamedTuple):
    gpus: int
    cpus: int
    gibibytes: int


CLUSTERS = {
    # The paper's two servers. It does not give their cores.
    "two": [Size(2, 32, 256)] * 2,
    "uniform": [Size(4, 32, 256)] * 6,
    "mixed": [
        Size(8, 64, 512),
        Size(4, 48, 256),
        Size(4, 16, 128),
        Size(2, 32, 128),
        *[Size(0, 32, 128)] * 2,
    ],
}
# The share of pods that want a GPU.
MIXES = (0.25, 0.5, 0.75)


def total(sizes: Iterable[Size]) -> Size:
    return Size(*map(sum, zip(Size(0, 0, 0), *sizes, strict=True)))


def queue_for(cluster: str, mix: float, seed: int) -> list[Size]:
    """Pods until they ask for all of the cluster's GPUs or all of its cores."""
    chance, room = random.Random(f"{cluster} {mix} {seed}"), total(CLUSTERS[cluster])
    pods: list[Size] = []
    while total(pods).gpus < room.gpus and total(pods).cpus < room.cpus:
        if chance.random() < mix:
            gpus = chance.choice((1, 1, 1, 2))
            cpus = gpus * chance.choice((2, 4, 8, 12))
        else:
            gpus, cpus = 0, chance.choice((1, 2, 4, 8, 16))
        pods.append(Size(gpus, cpus, cpus * chance.choice((1, 2, 4))))
    return pods
