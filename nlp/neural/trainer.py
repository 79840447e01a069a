"""The training loop that every model shares."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import nn

Batch = TypeVar("Batch")

WARM_UP = 0.06
# New layers start from noise, and need larger steps than pretrained ones.
HEAD_RATE = 1e-3


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


def batches_by_length(
    lengths: Sequence[int], tokens: int, most: int, chance: random.Random
) -> list[list[int]]:
    """Places grouped so that little of a batch is padding, in random order."""
    batches: list[list[int]] = [[]]
    for place in sorted(range(len(lengths)), key=lambda place: (lengths[place], chance.random())):
        if batches[-1] and (len(batches[-1]) >= most or (len(batches[-1]) + 1) * lengths[place] > tokens):
            batches.append([])
        batches[-1].append(place)
    chance.shuffle(batches)
    return batches


def train(
    model: nn.Module,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], torch.Tensor],
    learning_rate: float,
    progress: Callable[[float], object],
    head_rate: float = HEAD_RATE,
) -> None:
    """One step for each batch. Parameters under `model.encoder` get `learning_rate`, the rest `head_rate`."""
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    pretrained = [weight for name, weight in trained.items() if name.startswith("encoder.")]
    heads = [weight for name, weight in trained.items() if not name.startswith("encoder.")]
    groups = [{"params": pretrained, "lr": learning_rate}, {"params": heads, "lr": head_rate}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps + 1), (1 - step / steps) / (1 - WARM_UP), 1)
    )
    device = heads[0].device
    bfloat16 = has_fast_bfloat16(device)
    model.train()
    for step, batch in enumerate(batches, 1):
        with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        progress(step / steps)
    model.eval()
