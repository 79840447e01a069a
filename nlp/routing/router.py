"""A trained routing model as it is served, without torch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nlp.events.extractor import Extractor
from nlp.neural.runtime import Runtime
from nlp.probability import softmax
from nlp.routing.departments import Departments
from nlp.routing.evidence import Sources
from nlp.routing.memory import Memory
from nlp.routing.mentions import Mentions
from nlp.routing.reading import Entity, read_request
from nlp.routing.requests import Request
from nlp.routing.scoring import Calibration, Threshold
from nlp.routing.space import Space
from nlp.routing.subgraphs import EventGraph
from nlp.routing.table import Past

NETWORK_FILE = "routing.onnx"
SETTINGS_FILE = "routing.json"
SOLVED_FILE = "solved.npy"
SIMILAR_KEPT = 40


class Similar(NamedTuple):
    key: str
    department: int
    likeness: float


class Routed(NamedTuple):
    probabilities: dict[int, float]
    # The confidence needed to act alone, by precision.
    thresholds: dict[int, Threshold]
    similar: list[Similar]
    # Those of the letter's events that the graph holds.
    entities: list[Entity]


class Router:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / SETTINGS_FILE).read_text())
        self.folder = folder
        self.departments = Departments(*settings.pop("departments"))
        self.past, self.space = Past.load(folder), Space.load(folder)
        ids = self.departments.ids
        # The department of each example that it learnt from.
        self.learnt = {
            str(key): ids[at] for key, at in zip(self.past.keys, self.past.departments, strict=True)
        }
        self._calibrations = {
            kind: Calibration(sharpness, {int(each): Threshold(*its) for each, its in thresholds.items()})
            for kind, (sharpness, thresholds) in settings.items()
        }
        self._extractor, self._network = Extractor(folder), Runtime(folder / NETWORK_FILE)
        self._sources = Sources(
            self.departments,
            Memory(self.past, len(ids), self.space.elsewhere, np.load(folder / SOLVED_FILE)),
            Mentions.load(folder),
            EventGraph(self.past, len(ids), self.space.entities.kinds),
        )

    def events(self) -> Iterator[tuple[str, int, list[Entity]]]:
        """The event graph: each example's key, department and entities."""
        for (key, department), places in zip(self.learnt.items(), self.past.entity_places(), strict=True):
            yield key, department, [self.space.entities.known[place] for place in places]

    def route(self, request: Request) -> Routed:
        read = read_request(self._extractor, request)
        table = self.space.table([read])
        evidence, recall = self._sources.gather([read.text], table)
        [logits] = self._network.run(**evidence)
        calibration = self._calibrations["letters" if self._sources.memory.knows(read.board) else "tickets"]
        probabilities = softmax(calibration.sharpness * logits[0]).tolist()
        closest = np.argsort(-recall.likeness[0] * (2 + recall.nearness[0]))[:SIMILAR_KEPT]
        keys = self.past.keys[closest].tolist()
        return Routed(
            dict(zip(self.departments.ids, probabilities, strict=True)),
            calibration.thresholds,
            list(
                map(Similar, keys, map(self.learnt.__getitem__, keys), recall.likeness[0, closest].tolist())
            ),
            [self.space.entities.known[place] for place in table.entities.indices],
        )
