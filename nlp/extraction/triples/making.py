"""From parsed texts with their triples to the files of a `TripleExtractor`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from nlp.extraction.parsing import Parse
from nlp.extraction.triples.extractor import TripleExtractor
from nlp.extraction.triples.network import TripleNetwork
from nlp.extraction.triples.table import Triple, Units
from nlp.neural.export import export
from nlp.neural.pretrained import padded_length
from nlp.neural.trainer import best_device
from nlp.neural.tuning import EXPORT_SAMPLES, Tuning
from nlp.tagging.pieces import Pieces


class TripleExample(NamedTuple):
    text: str
    parse: Parse
    triples: Sequence[Triple]


class TripleTraining:
    def __init__(
        self, encoder_name: str, examples: Sequence[TripleExample], tuning: Tuning, gcn: bool = True
    ) -> None:
        encoder, self._tokenizer = tuning.load(encoder_name)
        relations = sorted({triple.relation for example in examples for triple in example.triples})
        labels = sorted({arc.label for example in examples for arcs in example.parse for arc in arcs})
        self._tuning, self._device = tuning, best_device()
        self._network = TripleNetwork(encoder, len(relations), len(labels), gcn).to(self._device)
        # The network as it stands, which a learning curve can ask between steps.
        self.extractor = TripleExtractor(self._predict, Pieces(self._tokenizer), relations, labels)
        self._inputs, self._cells = [], []
        for text, parse, triples in examples:
            units = Units(text)
            self._inputs.append(units.inputs(self.extractor.pieces, parse, labels))
            self._cells.append(list(units.cells(triples, relations)))

    def fit(self, progress: Callable[[float], object]) -> None:
        self._tuning.run(self._network, [given["ids"].size for given in self._inputs], self._loss, progress)

    def save(self, folder: Path) -> None:
        settings = {"relations": self.extractor.relations, "labels": self.extractor.labels}
        export(self._network, self._inputs[:EXPORT_SAMPLES], self._tokenizer, settings, folder)

    def _loss(self, places: list[int]) -> torch.Tensor:
        inputs = {
            name: self._stack([self._inputs[place][name] for place in places], -1 if name == "owners" else 0)
            for name in self._inputs[0]
        }
        true = [(number, *cell) for number, place in enumerate(places) for cell in self._cells[place]]
        return self._network.loss(
            inputs, torch.tensor(true, dtype=torch.long, device=self._device).view(-1, 4)
        )

    def _stack(self, arrays: list[np.ndarray], filler: int) -> torch.Tensor:
        width = padded_length(max(array.shape[-1] for array in arrays))
        stacked = np.full((len(arrays), *arrays[0].shape[1:-1], width), filler)
        for row, [array] in zip(stacked, arrays, strict=True):
            row[..., : array.shape[-1]] = array
        return torch.from_numpy(stacked).to(self._device)

    def _predict(self, **inputs: np.ndarray) -> list[np.ndarray]:
        training = self._network.training
        with torch.no_grad():
            given = (torch.from_numpy(array).to(self._device) for array in inputs.values())
            outputs = self._network.eval()(*given)
        self._network.train(training)
        return [output.cpu().numpy() for output in outputs]
