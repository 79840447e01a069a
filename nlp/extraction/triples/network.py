"""MLSRel: encoder, BiLSTM, graph convolutions and gated attention under OneRel's table of pairs.

Tagging every cell for every relation would cost more than the encoder. So a dot product first rates all
cells, and only the likeliest few are tagged. In training, those are the true and the hardest false ones.
"""

from typing import Any

import torch
from torch import nn

from nlp.extraction.triples.layers import MASKED, GatedAttention, MultiGcn
from nlp.extraction.triples.table import CORNERS
from nlp.neural.tuning import read_both_ways

WIDTH = 256
LINK_SIZE = 128
PAIR_SIZE = 512
CELLS_PER_UNIT = 2
FARTHEST = 32
UNTAGGED = -5.0
# The weight of the loss after attention, against the loss after the graph.
ALPHA = 1.0


class TripleNetwork(nn.Module):
    def __init__(self, encoder: Any, relations: int, labels: int, gcn: bool = True) -> None:
        super().__init__()
        hidden, width, tags = encoder.config.hidden_size, WIDTH * (1 + gcn), relations * len(CORNERS)
        self.encoder = encoder
        self.dropout = nn.Dropout(encoder.config.hidden_dropout_prob)
        self.lstm = nn.LSTM(hidden, WIDTH // 2, bidirectional=True, batch_first=True)
        self.bypass = nn.Linear(hidden, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.gcn = MultiGcn(WIDTH, labels) if gcn else None
        self.attention = GatedAttention(width)
        self.link = nn.Linear(width, 2 * LINK_SIZE)
        self.link_distance = nn.Embedding(2 * FARTHEST + 1, 1)
        self.sides = nn.Linear(width, 2 * PAIR_SIZE)
        self.whole = nn.Linear(width, PAIR_SIZE)
        self.product = nn.Linear(LINK_SIZE, PAIR_SIZE)
        self.distance = nn.Embedding(2 * FARTHEST + 1, PAIR_SIZE)
        self.tag = nn.Linear(PAIR_SIZE, tags)
        # Nearly every cell is empty, and so they all start that way.
        nn.init.constant_(self.link_distance.weight, -4.0)
        nn.init.constant_(self.tag.bias, -torch.tensor(float(tags)).log().item())
        nn.init.zeros_(self.distance.weight)

    def forward(
        self, ids: torch.Tensor, owners: torch.Tensor, heads: torch.Tensor, labels: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """For one text, with the table's rows end to end: each cell's rating, and its score for each tag."""
        units, mask = self._units(ids, owners, heads, labels, None)
        ratings, sides = self._rate(units, mask)
        cells = self._best(ratings, units)
        scores = self._tags(units, mask, sides, ratings, cells).clamp(min=UNTAGGED)
        table = torch.full_like(ratings, UNTAGGED).unsqueeze(-1).repeat(1, 1, scores.shape[-1])
        return ratings, table.scatter(1, cells.unsqueeze(-1).expand_as(scores), scores)

    def loss(self, inputs: dict[str, torch.Tensor], true: torch.Tensor) -> torch.Tensor:
        """`true` has a row of (text, row, column, tag) for each mark. Padding has the owner -1."""
        units, mask = self._units(**inputs, real=inputs["owners"] >= 0)
        ratings, sides = self._rate(units, mask)
        texts, rows, columns, tags = true.T
        places = rows * units.shape[1] + columns
        marked = torch.zeros_like(ratings, dtype=torch.bool)
        marked[texts, places] = True
        cells = self._best(ratings.detach().masked_fill(marked, -MASKED), units)
        scores = self._tags(units, mask, sides, ratings, cells)
        mark, slot = (cells[texts] == places[:, None]).nonzero().T
        wanted = torch.zeros_like(scores, dtype=torch.bool)
        wanted[texts[mark], slot, tags[mark]] = True
        return (_ranking_loss(ratings, marked) + ALPHA * _ranking_loss(scores, wanted)) / len(units)

    def _units(
        self,
        ids: torch.Tensor,
        owners: torch.Tensor,
        heads: torch.Tensor,
        labels: torch.Tensor,
        real: torch.Tensor | None,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        states = self.encoder(input_ids=ids, attention_mask=real).last_hidden_state
        owned = (owners.unsqueeze(1) == torch.arange(heads.shape[-1], device=ids.device)[:, None]).float()
        counts = owned.sum(-1, keepdim=True)
        states, mask = self.dropout((owned / counts.clamp(min=1)) @ states), counts[..., 0] > 0
        text = self.norm(read_both_ways(self.lstm, states, mask) + self.bypass(states))
        return torch.cat([self.gcn(text, heads, labels, mask), text], -1) if self.gcn else text, mask

    def _rate(self, units: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        sides = self.link(units)
        ratings = (sides[..., :LINK_SIZE] @ sides[..., LINK_SIZE:].transpose(1, 2)).float() / LINK_SIZE**0.5
        places = torch.arange(units.shape[1], device=units.device)
        ratings = ratings + self.link_distance(_apart(places[:, None], places))[..., 0]
        return ratings.masked_fill(~(mask.unsqueeze(1) & mask.unsqueeze(2)), MASKED).flatten(1), sides

    def _best(self, ratings: torch.Tensor, units: torch.Tensor) -> torch.Tensor:
        return ratings.topk(CELLS_PER_UNIT * units.shape[1]).indices

    def _tags(
        self,
        units: torch.Tensor,
        mask: torch.Tensor,
        link: torch.Tensor,
        ratings: torch.Tensor,
        cells: torch.Tensor,
    ) -> torch.Tensor:
        rows, columns = cells // units.shape[1], cells % units.shape[1]
        places = torch.arange(units.shape[1], device=units.device)
        # Picked by a product, whose backward pass is far quicker than that of a gather.
        subject, target = ((side.unsqueeze(-1) == places).float() for side in (rows, columns))
        sides = self.sides(units)
        pairs = (
            subject @ sides[..., :PAIR_SIZE]
            + target @ sides[..., PAIR_SIZE:]
            + self.product((subject @ link[..., :LINK_SIZE]) * (target @ link[..., LINK_SIZE:]))
            + self.whole(self.attention(units, mask))
            + self.distance(_apart(rows, columns))
        )
        return self.tag(torch.relu(pairs)).float() + ratings.gather(1, cells).unsqueeze(-1)


def _apart(rows: torch.Tensor, columns: torch.Tensor) -> torch.Tensor:
    return (columns - rows).clamp(-FARTHEST, FARTHEST) + FARTHEST


def _ranking_loss(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """Cross-entropy for many labels, with 0 between true and false (ZLPR). Rare marks do not drown in it."""
    false = scores.masked_fill(wanted, MASKED).clamp(min=-50).logsumexp(-1)
    true = (-scores).masked_fill(~wanted, -50).logsumexp(-1)
    return (nn.functional.softplus(false) + nn.functional.softplus(true)).sum()
