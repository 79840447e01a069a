"""Linear models on sparse features. Libraries want one class an example, and our labels allow several."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from nlp.probability import sigmoids

BATCH = 128
DROPOUT = 0.5

# From a batch's logits and its places to the gradient of the loss in those logits.
Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]


def regress(
    inputs: csr_array, places: np.ndarray, classes: int, errors: Errors, epochs: int, learning_rate: float
) -> np.ndarray:
    """Weights by feature and class, fitted by Adagrad on the examples at `places`."""
    weights = np.zeros((inputs.shape[1], classes), np.float32)
    squares = np.full(inputs.shape[1], 1e-3, np.float32)
    random = np.random.default_rng(0)
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(places), -(-len(places) // BATCH)):
            used, dropped = _drop_features(inputs[batch], random)
            current = weights.take(used, axis=0)
            gradient = dropped.T @ errors(dropped @ current, batch)
            squares[used] += np.einsum("ij,ij->i", gradient, gradient)
            gradient *= (learning_rate / np.sqrt(squares[used]))[:, None]
            weights[used] = np.subtract(current, gradient, out=current)
    return weights


def fit_logistic(inputs: csr_array, truths: np.ndarray, penalty: float) -> np.ndarray:
    """The weights of a yes-or-no model, then its bias. A plain install has no scikit-learn."""
    from scipy.optimize import minimize  # slow to import, and serving never needs it

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        weights = fitted[:-1]
        logits = inputs @ weights + fitted[-1]
        errors = sigmoids(logits) - truths
        total = np.sum(np.logaddexp(0, logits) - truths * logits) + penalty * weights @ weights / 2
        return total, np.r_[inputs.T @ errors + penalty * weights, errors.sum()]

    return minimize(loss, np.zeros(inputs.shape[1] + 1), jac=True, method="L-BFGS-B").x


def _drop_features(batch: csr_array, random: np.random.Generator) -> tuple[np.ndarray, csr_array]:
    """The features that survive dropout, and the batch over those alone."""
    batch.data *= (random.random(batch.nnz) >= DROPOUT) / np.float32(1 - DROPOUT)
    batch.eliminate_zeros()
    used, places = np.unique(batch.indices, return_inverse=True)
    return used, csr_array((batch.data, places, batch.indptr), shape=(batch.shape[0], len(used)))
