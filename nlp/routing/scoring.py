"""The figures of routing, and the confidence above which it may act alone."""

from typing import NamedTuple

import numpy as np

from nlp.calibration import log_loss
from nlp.probability import softmax

PRECISIONS = (90, 95)
# How many standard errors a precision must stand above its target: it is measured on a few hundred letters.
MARGIN = 1.645
FEWEST_AUTOMATIC = 30


class Threshold(NamedTuple):
    confidence: float
    # The percentage of held-out letters at or above it.
    share: float


class Calibration(NamedTuple):
    sharpness: float
    # By precision. One that was not reached is left out.
    thresholds: dict[int, Threshold]


def places_of(probabilities: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Where the true department stands in each ranking, from 0."""
    return ((-probabilities).argsort(1, kind="stable") == truth[:, None]).argmax(1)


def threshold_at(precision: int, confidences: np.ndarray, right: np.ndarray, safe: bool) -> Threshold | None:
    """The lowest that keeps to the precision: as measured or, if `safe`, by its Wilson lower bound."""
    order = np.argsort(-confidences, kind="stable")
    taken = np.arange(1, len(order) + 1)
    share, z = right[order].cumsum() / taken, MARGIN * safe
    spread = z * np.sqrt(share * (1 - share) / taken + z**2 / (4 * taken**2))
    bound = (share + z**2 / (2 * taken) - spread) / (1 + z**2 / taken)
    # A threshold cannot part letters of equal confidence.
    parts = np.diff(confidences[order], append=-1) < 0
    enough = taken[(bound >= precision / 100) & parts & (taken >= FEWEST_AUTOMATIC * safe)]
    if not len(enough):
        return None
    return Threshold(float(confidences[order[enough[-1] - 1]]), percent(enough[-1] / len(order)))


def figures(places: np.ndarray, confidences: np.ndarray) -> dict[str, float]:
    """The shares are the most that any threshold gives on these very letters."""
    found = {"letters": len(places), "hits_at_1": percent((places < 1).mean())}
    found["hits_at_3"] = percent((places < 3).mean())
    for precision in PRECISIONS:
        best = threshold_at(precision, confidences, places == 0, safe=False)
        found[f"share_at_{precision}"] = best.share if best else 0.0
    return found


def judge(logits: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    probabilities = softmax(logits)
    loss = round(log_loss(logits, np.eye(logits.shape[1])[truth]), 4)
    return figures(places_of(probabilities, truth), probabilities.max(1)) | {"log_loss": loss}


def calibrate(logits: np.ndarray, truth: np.ndarray) -> Calibration:
    true = np.eye(logits.shape[1])[truth]
    sharpness = min(np.arange(0.3, 1.5, 0.05).tolist(), key=lambda scale: log_loss(scale * logits, true))
    probabilities = softmax(sharpness * logits)
    right = probabilities.argmax(1) == truth
    found = {each: threshold_at(each, probabilities.max(1), right, safe=True) for each in PRECISIONS}
    return Calibration(sharpness, {each: threshold for each, threshold in found.items() if threshold})


def percent(share: float) -> float:
    return round(100 * float(share), 1)
