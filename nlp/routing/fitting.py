"""Fits the network on gathered evidence, which takes seconds."""

import random

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from nlp.neural.trainer import batches_by_length, train
from nlp.routing.evidence import Evidence
from nlp.routing.network import Network, Variant

EPOCHS = 2
BATCH = 32
RATE = 2e-3


def fit_network(
    variant: Variant, evidence: Evidence, truth: np.ndarray, duty_meanings: np.ndarray
) -> Network:
    torch.manual_seed(0)
    network = Network(variant, torch.from_numpy(duty_meanings))
    inputs, labels = [torch.from_numpy(array) for array in evidence.values()], torch.from_numpy(truth)
    _fit_weights(network, inputs[0], labels)

    def loss_of(batch: list[int]) -> torch.Tensor:
        # The scores are sums of large clues, and too fine for bfloat16.
        with torch.autocast("cpu", enabled=False):
            return cross_entropy(network(*(given[batch] for given in inputs))[0], labels[batch])

    if variant.gate:
        plain = network.weights.detach().clone()
        chance = random.Random(0)
        epochs = (batches_by_length([1] * len(truth), BATCH, BATCH, chance) for _ in range(EPOCHS))
        train(network, [batch for epoch in epochs for batch in epoch], loss_of, 0, lambda share: None, RATE)
        network.meet_halfway(plain)
    return network.eval()


def logits_of(network: Network, evidence: Evidence) -> np.ndarray:
    with torch.no_grad():
        return network(*map(torch.from_numpy, evidence.values()))[0].numpy()


def _fit_weights(network: Network, clues: torch.Tensor, labels: torch.Tensor) -> None:
    """A convex problem, so it is solved outright."""
    optimizer = torch.optim.LBFGS([network.weights], max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = cross_entropy(network.weigh(clues), labels) + network.weights.square().sum() / len(labels)
        value.backward()
        return value

    optimizer.step(loss)
    optimizer.zero_grad()
