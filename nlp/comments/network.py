"""The RC model on any encoder: BERT-RC and DeBERTa-RC differ only in the weights that are loaded."""

from typing import Any

import torch
from torch import nn

from nlp.comments.pairing import MARKS
from nlp.comments.support import FEATURES

MARGIN = 0.1


class Reader(nn.Module):
    """Reads a question and a comment together. Gives the comment's relevance, and its reply's agreement."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        encoder.get_input_embeddings().requires_grad_(False)
        # In place of segment ids, which DeBERTa lacks.
        self.marks = nn.Embedding(MARKS, encoder.get_input_embeddings().embedding_dim)
        self.head = nn.Linear(2 * encoder.config.hidden_size, 2)
        nn.init.normal_(self.marks.weight, std=0.02)
        nn.init.zeros_(self.head.weight)
        self.head.bias.data = torch.tensor([0.0, -2.0])

    def forward(
        self, ids: torch.Tensor, marks: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor]:
        embedded = self.encoder.get_input_embeddings()(ids) + self.marks(marks)
        states = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        sides = torch.stack([marks < 2, marks >= 2], 1).float()
        if mask is not None:
            sides = sides * mask.unsqueeze(1)
        pooled = (sides / sides.sum(2, keepdim=True)) @ states
        # Scaled down, since the head is wide and learns at a head's rate.
        return (self.head(pooled.flatten(1) / 4).float(),)


class Formula(nn.Module):
    """S(a|q) = Σ S(c|q) S(a|c), where S(c|q) starts from the filter's weights."""

    def __init__(self) -> None:
        super().__init__()
        self.filter_power = nn.Parameter(torch.tensor(1.0))
        self.support = nn.Parameter(torch.tensor([1.0] * (FEATURES - 1) + [-2.0]))

    def forward(self, weights: torch.Tensor, relevance: torch.Tensor, support: torch.Tensor) -> torch.Tensor:
        """Letters by replies, from letters by comments and letters by replies by comments by features."""
        shares = (self.filter_power * weights.log() + relevance).softmax(-1)
        return ((support * self.support).sum(-1).sigmoid() * shares.unsqueeze(1)).sum(-1)


def margin_loss(scores: torch.Tensor) -> torch.Tensor:
    """The first reply of each letter is its own. The paper prints this loss with its sign turned."""
    return (MARGIN - scores[:, :1] + scores[:, 1:]).relu().mean()
