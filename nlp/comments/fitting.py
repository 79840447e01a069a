"""Trains the RC model with the margin loss."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from nlp.comments.lessons import OTHER_REPLIES, Lesson
from nlp.comments.network import MARGIN, Formula, Reader, margin_loss
from nlp.comments.pairing import pair_inputs
from nlp.neural.pretrained import pad
from nlp.neural.trainer import best_device, has_fast_bfloat16, train

FORMULA_STEPS = 300
FORMULA_BATCH = 256
FORMULA_RATE = 0.05


@dataclass(frozen=True)
class Recipe:
    # Ten passes of this many layers of BERT-base fit the time that a citizen will wait.
    layers: int = 4
    # The latest letters with a full reply, so that no number of them makes a run longer.
    letters: int = 2300
    pretraining_letters: int = 800
    # Of a letter's comments, how many the encoder reads in a step. Fewer leave time for more letters.
    comments_read: int = 4
    batch_letters: int = 6
    learning_rate: float = 6e-5
    seed: int = 0


def default_recipe() -> Recipe:
    """Without bfloat16 a processor takes over twice as long for a step, and so takes fewer."""
    return Recipe() if has_fast_bfloat16(best_device()) else Recipe(letters=Recipe.letters * 2 // 3)


def _tensors(lessons: Sequence[Lesson], device: torch.device | None = None) -> tuple[torch.Tensor, ...]:
    """The filter's weights, and what S(a|c) reads. Where there are few other replies, they repeat."""
    support = [
        lesson.support[[0, *np.resize(np.arange(1, len(lesson.support)), 2 * OTHER_REPLIES)]]
        for lesson in lessons
    ]
    weights = [lesson.candidates.weights for lesson in lessons]
    return tuple(torch.tensor(np.array(values), device=device) for values in (weights, support))


def fit_formula(lessons: Sequence[Lesson]) -> Formula:
    """S(a|c), with the filter alone as S(c|q). It has few weights, which need large steps."""
    formula, (weights, support) = Formula(), _tensors(lessons)
    random = np.random.default_rng(0)
    batches = [random.integers(len(lessons), size=FORMULA_BATCH) for _ in range(FORMULA_STEPS)]

    def loss(batch: np.ndarray) -> torch.Tensor:
        return margin_loss(formula(weights[batch], torch.zeros(1), support[batch]))

    train(formula, batches, loss, 0, lambda share: None, FORMULA_RATE)
    return formula.requires_grad_(False)


def fit_reader(
    reader: Reader,
    tokenizer: Tokenizer,
    formula: Formula,
    lessons: Sequence[Lesson],
    recipe: Recipe,
    progress: Callable[[float], object],
) -> None:
    chance, device = random.Random(recipe.seed), reader.head.weight.device
    formula.to(device)

    def loss(batch: Sequence[Lesson]) -> torch.Tensor:
        weights, support = _tensors(batch, device)
        read = torch.multinomial(weights, recipe.comments_read)
        pairs, agreements = [], []
        for lesson, places in zip(batch, read.tolist(), strict=True):
            comments = [lesson.candidates.comments[place] for place in places]
            pairs += pair_inputs(tokenizer, lesson.candidates.question, comments)
            agreements.append(lesson.agreement[places])
        ids, mask = pad([pair["ids"][0].tolist() for pair in pairs], device)
        marks, _ = pad([pair["marks"][0].tolist() for pair in pairs], device)
        relevance, agreement = reader(ids, marks, mask)[0].view(len(batch), -1, 2).unbind(-1)
        # An unread comment keeps its share.
        relevance = torch.zeros_like(weights).scatter(1, read, relevance - relevance.mean(1, keepdim=True))
        target = torch.tensor(np.array(agreements), device=device)
        ranking = margin_loss(formula(weights, relevance, support)) / MARGIN
        return ranking + nn.functional.binary_cross_entropy_with_logits(agreement, target)

    # Questions of one length share a batch, so that little of it is padding.
    ordered = sorted(lessons, key=lambda lesson: (min(len(lesson.candidates.question), 50), chance.random()))
    batches = [ordered[at : at + recipe.batch_letters] for at in range(0, len(ordered), recipe.batch_letters)]
    chance.shuffle(batches)
    train(reader, batches, loss, recipe.learning_rate, progress)
