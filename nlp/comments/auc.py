"""The paper's measure: how often a letter's own reply outscores another by S(a|q) = Σ S(c|q) S(a|c)."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit

from nlp.comments.lessons import Lesson
from nlp.comments.retriever import Retriever


def auc_of(lessons: Sequence[Lesson], scores: Iterable[np.ndarray]) -> dict[str, float | None]:
    """`scores` has S(a|q) for each of a lesson's replies."""
    anywhere, nearby = [], []
    for lesson, score in zip(lessons, scores, strict=True):
        wins = (score[1:] < score[0]) + (score[1:] == score[0]) / 2
        anywhere.append(wins[: lesson.from_anywhere])
        nearby.append(wins[lesson.from_anywhere :])
    return {"auc": _mean(anywhere), "same_department_auc": _mean(nearby)}


def answer_scores(lesson: Lesson, shares: np.ndarray, support_weights: Sequence[float]) -> np.ndarray:
    return expit(lesson.support @ np.array(support_weights)) @ shares


def retriever_auc(retriever: Retriever, lessons: Sequence[Lesson]) -> dict[str, float | None]:
    weights = retriever.settings["support"]
    return auc_of(
        lessons, (answer_scores(lesson, retriever.read(lesson.candidates)[0], weights) for lesson in lessons)
    )


def _mean(wins: list[np.ndarray]) -> float | None:
    shares = [letter.mean() for letter in wins if len(letter)]
    return round(float(np.mean(shares)), 4) if shares else None
