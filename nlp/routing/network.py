"""Scores departments: Fusion-GCN on the subgraph, the paper's gate, and a weighted sum of the clues."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nlp.routing.entities import KINDS
from nlp.routing.evidence import CLUES, DUTY_CLUES, GRAPH_CLUES
from nlp.routing.subgraphs import FEATURES

WIDTH = 24
LAYERS = 3


class Variant(NamedTuple):
    graph: bool
    duties: bool
    # Without it, only the weighted sum is left.
    gate: bool = True


class FusionGCN(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Linear(FEATURES, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(LAYERS))
        self.balance = nn.Parameter(torch.zeros(()))
        self.compare, self.carry = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)

    def forward(
        self, nodes: Tensor, identities: Tensor, edges: Tensor, members: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The vector of the three kinds' subgraphs, and each node's in their union."""
        loops = torch.eye(edges.shape[-1])
        joined = edges[:, None] * members[..., None] * members[..., None, :] + loops
        scale = joined.sum(-1).rsqrt()
        joined = joined * scale[..., None] * scale[..., None, :]
        states = [(self.embed(nodes) + identities)[:, None]]
        for layer in self.layers:
            given = states[-1] + states[-2] if len(states) > 1 else states[-1]
            states.append(layer(joined @ given).relu())
        balance = self.balance.sigmoid()
        out = (balance * torch.stack(states[1:]).amax(0) + (1 - balance) * states[-1]) * members[..., None]

        # The union's seeds of each kind attend to that kind's own subgraph.
        local, whole = out[:, :KINDS], out[:, KINDS]
        seeds = nodes[..., :KINDS].transpose(1, 2)
        asking = self.compare(seeds @ whole / seeds.sum(-1, keepdim=True).clamp(min=1))
        attention = (self.compare(local) * asking[:, :, None]).sum(-1) / WIDTH**0.5
        attention = (attention - 1e4 * (1 - members[:, :KINDS])).softmax(-1)
        return (attention[..., None] * self.carry(local)).sum(2).flatten(1), whole


class Network(nn.Module):
    duty_meanings: Tensor
    used: Tensor

    def __init__(self, variant: Variant, duty_meanings: Tensor) -> None:
        """`duty_meanings` has a row for each department: the meaning of its duty text."""
        super().__init__()
        self.variant = variant
        count, meaning = duty_meanings.shape
        used = torch.ones(CLUES)
        used[GRAPH_CLUES], used[DUTY_CLUES] = variant.graph, variant.duties
        self.register_buffer("used", used)
        self.register_buffer("duty_meanings", duty_meanings)
        self.weights = nn.Parameter(torch.zeros(CLUES))
        self.identities = nn.Parameter(0.3 * torch.randn(count, WIDTH))
        self.letter, self.duty = nn.Linear(meaning, WIDTH), nn.Linear(meaning, WIDTH)
        self.gcn = FusionGCN()
        self.gate, self.mix = nn.Linear(3 * WIDTH, 1), nn.Linear(3 * WIDTH, WIDTH)
        self.match = nn.Linear((KINDS + 1) * WIDTH, WIDTH)
        # So that training starts from the weighted sum, and adds only what it lacks.
        for weight in self.match.parameters():
            nn.init.zeros_(weight)
        self.dropout = nn.Dropout(0.2)

    def weigh(self, clues: Tensor) -> Tensor:
        return clues @ (self.weights * self.used)

    @torch.no_grad()
    def meet_halfway(self, weights: Tensor) -> None:
        """Average the scores with those of a plain weighted sum. Alone, the gate is too sure of the past."""
        self.weights.lerp_(weights, 0.5)
        for weight in self.match.parameters():
            weight.mul_(0.5)

    def forward(
        self,
        clues: Tensor,
        meaning: Tensor,
        nodes: Tensor,
        edges: Tensor,
        members: Tensor,
        departments: Tensor,
    ) -> tuple[Tensor]:
        if not self.variant.gate:
            return (self.weigh(clues),)
        letter = self.letter(meaning)
        each = self.identities + torch.zeros_like(clues[..., :1])
        graph, duty = torch.zeros_like(letter).repeat(1, KINDS), torch.zeros_like(letter)
        if self.variant.graph:
            which = (departments[..., None] == torch.arange(len(self.identities))).float()
            graph, states = self.gcn(nodes, which @ self.identities, edges, members)
            each = each + which.transpose(1, 2) @ states
        if self.variant.duties:
            duty = self.duty(self.duty_meanings[clues[..., DUTY_CLUES.stop - 1].argmax(1)])
        letter = letter[:, None].expand_as(each)
        pair = torch.cat([letter, each, letter - each], -1)
        gate = self.gate(pair).sigmoid()
        fused = gate * letter + (1 - gate) * self.mix(pair).tanh()
        context = self.match(self.dropout(torch.cat([graph, duty], -1)))
        return (self.weigh(clues) + (self.dropout(fused) * context[:, None]).sum(-1),)
