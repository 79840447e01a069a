"""Encoder, BiLSTM and CRF."""

from typing import Any

import torch
from torch import nn
from torchcrf import CRF

from nlp.neural.tuning import read_both_ways
from nlp.tagging.spans import FORBIDDEN, allowed_steps

LSTM_SIZE = 128
# Most characters are in no span. Starting from there saves the first steps from learning it.
OUTSIDE_BIAS = 4.0


class TaggerNetwork(nn.Module):
    def __init__(self, encoder: Any, kinds: int) -> None:
        super().__init__()
        width, allowed = encoder.config.hidden_size, torch.from_numpy(allowed_steps(kinds))
        self.encoder = encoder
        self.dropout = nn.Dropout(encoder.config.hidden_dropout_prob)
        self.lstm = nn.LSTM(width, LSTM_SIZE, bidirectional=True, batch_first=True)
        # It also reads the encoder directly, which then learns before the LSTM has.
        self.emit = nn.Linear(2 * LSTM_SIZE + width, len(allowed))
        self.crf = CRF(len(allowed), batch_first=True)
        with torch.no_grad():
            self.emit.bias[0] = OUTSIDE_BIAS
            self.crf.transitions[~allowed] = FORBIDDEN
            self.crf.start_transitions[~allowed[0]] = FORBIDDEN

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor]:
        """Each character's score for each tag."""
        states = self.dropout(self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state)
        read = read_both_ways(self.lstm, states, ids >= 0 if mask is None else mask)
        return (self.emit(torch.cat([read, states], -1))[:, 1:-1].float(),)

    def loss(self, ids: torch.Tensor, mask: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        [emissions] = self(ids, mask)
        return -self.crf(emissions, tags, mask[:, 2:], reduction="mean")
