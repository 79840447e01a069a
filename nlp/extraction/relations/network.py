from typing import Any

import torch
from torch import nn


class RelationNetwork(nn.Module):
    def __init__(self, encoder: Any, relations: int) -> None:
        super().__init__()
        width = encoder.config.hidden_size
        self.encoder = encoder
        self.classify = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, relations))

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor]:
        return (self.classify(self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state[:, 0]),)
