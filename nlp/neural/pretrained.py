"""Pretrained encoders, by hub name or folder."""

from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from nlp.neural.encoder import shorten
from nlp.neural.errors import EncoderUnavailableError


def load_pretrained(name: str, layers: int | None = None, dropout: float = 0.1) -> tuple[Any, Tokenizer]:
    """The encoder with only its lowest `layers`, and its tokenizer."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        config.hidden_dropout_prob, config.attention_probs_dropout_prob = dropout, 0.0
        # Eager attention has the faster backward pass on a CPU.
        encoder = AutoModel.from_pretrained(
            name, config=config, attn_implementation="eager", dtype=torch.float32
        )
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    except Exception as error:  # the hub client, safetensors and transformers share no base class
        raise EncoderUnavailableError(f"cannot load the encoder {name}: {error}") from error
    encoder.pooler = None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return encoder, tokenizer


def tokenize(tokenizer: Tokenizer, texts: list[str]) -> list[list[int]]:
    return [shorten(tokenizer.encode(text).ids) for text in texts]


def padded_length(length: int) -> int:
    """Few widths, because torch compiles and keeps a kernel for every shape that it meets."""
    return length + -length % 4


def pad(rows: list[list[int]], device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """Ids and their mask."""
    width = padded_length(max(map(len, rows)))
    ids = torch.tensor([row + [0] * (width - len(row)) for row in rows], device=device)
    lengths = torch.tensor([len(row) for row in rows], device=device)
    return ids, torch.arange(width, device=device) < lengths[:, None]
