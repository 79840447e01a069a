"""From pairs with their relations to the files of a `RelationClassifier`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from nlp.extraction.relations.classifier import Pair, pair_ids
from nlp.neural.encoder import MODEL_FILE, TOKENIZER_FILE
from nlp.neural.export import export_network, write_settings
from nlp.neural.pretrained import pad
from nlp.neural.trainer import best_device
from nlp.neural.tuning import EXPORT_SAMPLES, Tuning


class RelationNetwork(nn.Module):
    def __init__(self, encoder: Any, relations: int) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.classify = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, relations))

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor]:
        return (self.classify(self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state[:, 0]),)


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
    export_network(network, [{"ids": np.array([row])} for row in ids[:EXPORT_SAMPLES]], folder / MODEL_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    write_settings(folder, {"relations": relations})
