"""Logistic regression, with scikit-learn's method names. Importing that would add a second to a publish."""

from collections.abc import Sequence
from typing import Self

import numpy as np

PENALTY = 0.1
MAX_STEPS = 50


class LogisticRegression:
    def fit(self, features: np.ndarray, same: Sequence[bool]) -> Self:
        """By Newton's method, which takes milliseconds for a few dozen features."""
        inputs = np.column_stack([features, np.ones(len(features))])
        penalty = PENALTY * np.eye(inputs.shape[1])
        self.weights = np.zeros(inputs.shape[1])
        for _ in range(MAX_STEPS):
            chance = self.predict_proba(features)[:, 1]
            slope = inputs.T @ (chance - np.asarray(same)) + penalty @ self.weights
            step = np.linalg.solve((inputs.T * (chance * (1 - chance))) @ inputs + penalty, slope)
            self.weights -= step
            if np.abs(step).max() < 1e-6:
                break
        return self

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        chance = (1 + np.tanh((features @ self.weights[:-1] + self.weights[-1]) / 2)) / 2
        return np.column_stack([1 - chance, chance])
