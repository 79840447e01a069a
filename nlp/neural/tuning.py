"""Plain fine-tuning: so many passes over examples, in batches of like length."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn

from nlp.neural.pretrained import load_pretrained, padded_length
from nlp.neural.trainer import batches_by_length, train

EXPORT_SAMPLES = 16


@dataclass(frozen=True)
class Tuning:
    layers: int = 12
    frozen_layers: int = 3
    epochs: float = 3
    learning_rate: float = 7e-5
    dropout: float = 0.1
    batch_size: int = 32
    batch_tokens: int = 2000
    seed: int = 0

    def load(self, encoder_name: str) -> tuple[Any, Tokenizer]:
        torch.manual_seed(self.seed)
        encoder, tokenizer = load_pretrained(encoder_name, self.layers, self.dropout)
        encoder.embeddings.requires_grad_(False)
        encoder.encoder.layer[: min(self.frozen_layers, len(encoder.encoder.layer) - 1)].requires_grad_(False)
        return encoder, tokenizer

    def run(
        self,
        network: nn.Module,
        lengths: Sequence[int],
        loss_of: Callable[[list[int]], torch.Tensor],
        progress: Callable[[float], object],
    ) -> None:
        """`loss_of` gets the places of a batch's examples."""
        chance, widths = random.Random(self.seed), [padded_length(length) for length in lengths]
        batches: list[list[int]] = []
        for epoch in range(math.ceil(self.epochs)):
            whole = batches_by_length(widths, self.batch_tokens, self.batch_size, chance)
            batches += whole[: math.ceil(len(whole) * min(1, self.epochs - epoch))]
        train(network, batches, loss_of, self.learning_rate, progress)


def read_both_ways(lstm: nn.LSTM, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Batches hold texts of nearly one length, so the LSTM reads at most a few zeroed pads."""
    with torch.autocast(states.device.type, enabled=False):
        return lstm(states.float() * mask.unsqueeze(-1))[0]
