"""Triggers, then each one's type, then its arguments given both: three heads, trained on one loss."""

from typing import Any

import torch
from torch import Tensor, nn

from nlp.events.inputs import CHARACTERS, PARTS_OF_SPEECH, REACH, WORD_PLACES

WIDTH = 192
TRIGGER_TAGS = 3


class TriggerFinder(nn.Module):
    """A BiLSTM over characters, their words and, where there is one, a frozen pretrained encoder."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Linear(encoder.config.hidden_size if encoder else 1, WIDTH)
        self.characters = nn.Embedding(CHARACTERS, WIDTH)
        self.words = nn.Embedding(PARTS_OF_SPEECH * WORD_PLACES, WIDTH)
        for table in (self.characters, self.words):
            nn.init.normal_(table.weight, std=0.05)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(WIDTH, TRIGGER_TAGS)
        self.meaning_width = encoder.config.hidden_size if encoder else WIDTH
        self.dropout = nn.Dropout(0.3)

    def encode(self, ids: Tensor, characters: Tensor) -> Tensor:
        """One state a character. It never changes, so training works it out once."""
        if self.encoder is None:
            return torch.zeros_like(characters, dtype=torch.float32)[..., None]
        return self.encoder(ids).last_hidden_state[:, 1:-1]

    def read(self, encoded: Tensor, characters: Tensor, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        given = self.project(encoded) + self.characters(characters) + self.words(words)
        states = self.dropout(self.lstm(self.dropout(given))[0])
        return self.tags(states), states, (states if self.encoder is None else encoded).mean(1)

    def forward(self, ids: Tensor, characters: Tensor, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Trigger tags, the states that `RoleFinder` reads, and the sentence's meaning as one vector."""
        return self.read(self.encode(ids, characters), characters, words)


class RoleFinder(nn.Module):
    def __init__(self, types: int, roles: int, meaning_width: int) -> None:
        super().__init__()
        self.types = nn.Linear(WIDTH + meaning_width, types)
        self.event = nn.Linear(WIDTH + types, WIDTH)
        self.distances = nn.Embedding(2 * REACH + 1, WIDTH)
        nn.init.normal_(self.distances.weight, std=0.3)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.tags = nn.Linear(WIDTH, 2 * roles + 1)
        self.dropout = nn.Dropout(0.2)

    def forward(self, states: Tensor, meaning: Tensor, distances: Tensor) -> tuple[Tensor, Tensor]:
        """A row for each trigger, in and out: its type, and the role tags of its sentence."""
        trigger = (states - 4 * (distances != REACH)[..., None]).amax(1)
        types = self.types(self.dropout(torch.cat([0.5 * trigger, 2 * meaning], -1)))
        event = self.event(torch.cat([trigger, types.softmax(-1)], -1))
        read = self.lstm(states + self.distances(distances) + 0.3 * event[:, None])[0]
        return types, self.tags(self.dropout(read))
