"""From pairs with their relations to the files of a `RelationClassifier`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import nn

from nlp.extraction.relations.classifier import Pair, pair_ids
from nlp.extraction.relations.network import RelationNetwork
from nlp.neural.export import export, id_inputs
from nlp.neural.pretrained import pad
from nlp.neural.trainer import best_device
from nlp.neural.tuning import EXPORT_SAMPLES, Tuning


def make_classifier(
    encoder_name: str,
    examples: Sequence[tuple[Pair, str]],
    tuning: Tuning,
    folder: Path,
    progress: Callable[[float], object],
) -> None:
    encoder, tokenizer = tuning.load(encoder_name)
    relations, device = sorted({relation for _, relation in examples}), best_device()
    ids = [pair_ids(tokenizer, pair) for pair, _ in examples]
    targets = torch.tensor([relations.index(relation) for _, relation in examples], device=device)
    network = RelationNetwork(encoder, len(relations)).to(device)

    def loss_of(places: list[int]) -> torch.Tensor:
        [logits] = network(*pad([ids[place] for place in places], device))
        return nn.functional.cross_entropy(logits.float(), targets[places])

    tuning.run(network, [len(row) for row in ids], loss_of, progress)
    export(network, id_inputs(ids[:EXPORT_SAMPLES]), tokenizer, {"relations": relations}, folder)
