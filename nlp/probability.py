import math

import numpy as np


def softmax(logits: np.ndarray) -> np.ndarray:
    """Over the last axis. SciPy's checks cost more than the sums at these sizes."""
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def sigmoids(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
