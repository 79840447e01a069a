"""What MLSRel adds to OneRel: graph convolutions over the parses, and gated attention."""

import torch
from torch import nn

GRAPHS = 2
GRAPH_LAYERS = 2
MASKED = -1e4


class MultiGcn(nn.Module):
    """Each layer mixes a unit with its head and its dependents, in the syntactic and the semantic graph."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.label = nn.Embedding(labels + 1, width)
        self.enter = nn.Linear(width, width)
        self.layers = nn.ModuleList(nn.Linear((1 + 2 * GRAPHS) * width, width) for _ in range(GRAPH_LAYERS))
        self.norm = nn.LayerNorm(width)
        nn.init.normal_(self.label.weight, std=0.3)

    def forward(
        self, states: torch.Tensor, heads: torch.Tensor, labels: torch.Tensor, mask: torch.Tensor
    ) -> torch.Tensor:
        up = (heads.unsqueeze(-1) == torch.arange(heads.shape[-1], device=heads.device)).float()
        up = up * mask[:, None, :, None]
        edges = torch.cat([up, up.transpose(-1, -2)], 1)
        edges = edges / edges.sum(-1, keepdim=True).clamp(min=1)
        nodes = self.enter(states + self.label(labels).sum(1))
        for layer in self.layers:
            neighbours = (edges @ nodes.unsqueeze(1)).transpose(1, 2).flatten(2)
            nodes = nodes + torch.relu(layer(torch.cat([nodes, neighbours], -1)))
        return self.norm(nodes)


class GatedAttention(nn.Module):
    """One vector for the text: a gate between attention by words alone, and attention led by the graph."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.by_word = nn.Linear(width, 1, bias=False)
        self.by_graph = nn.Linear(2 * width, 1)
        self.gate = nn.Sequential(
            nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, width), nn.Sigmoid()
        )

    def forward(self, units: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        real = mask.unsqueeze(-1)

        def attend(scores: torch.Tensor) -> torch.Tensor:
            return (scores.masked_fill(~real, MASKED).softmax(1) * units).sum(1, keepdim=True)

        pooled = (units.masked_fill(~real, MASKED).amax(1, keepdim=True) + attend(0 * units[..., :1])) / 2
        words = attend(self.by_word(units.tanh())).tanh()
        graph = attend(self.by_graph(torch.cat([units, pooled.expand_as(units)], -1)).tanh())
        gate = self.gate(torch.cat([words, graph], -1))
        return gate * words + (1 - gate) * graph
