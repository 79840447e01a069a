"""Learns the dense half of the filter's vectors: a question and its reply are drawn together."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch import nn

from nlp.comments.terms import BUCKETS, Terms, renumbered
from nlp.letters import Letter
from nlp.neural.trainer import train

SIZE = 128
MOST_ROWS = 60_000
EPOCHS = 12
BATCH = 512
RATE = 0.06
DROPOUT = 0.3
SCALE = 10


def fit_terms(letters: Sequence[Letter]) -> Terms:
    questions, replies = [letter.question for letter in letters], [letter.reply for letter in letters]
    counted = Terms.counted(questions + replies)
    sides = [counted.of_questions(questions).sparse, counted.of_texts(replies).sparse]
    counts = np.bincount(vstack(sides).indices, minlength=BUCKETS)
    learnt = np.argsort(-counts, kind="stable")[: min(MOST_ROWS, (counts > 2).sum())]
    rows = np.zeros(BUCKETS, np.int32)
    rows[learnt] = np.arange(len(learnt)) + 1
    asked, replied = (renumbered(side, rows[side.indices], len(learnt) + 1) for side in sides)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    bag = nn.EmbeddingBag.from_pretrained(_start(asked + replied, random), False, mode="sum", padding_idx=0)

    def vectors(matrix: csr_array) -> torch.Tensor:
        weights = nn.functional.dropout(torch.tensor(matrix.data), DROPOUT)
        summed = bag(torch.tensor(matrix.indices), torch.tensor(matrix.indptr[:-1]), weights)
        return nn.functional.normalize(summed)

    def loss(batch: np.ndarray) -> torch.Tensor:
        left, right = vectors(vstack([asked[batch], replied[batch]], "csr")).chunk(2)
        logits, own = SCALE * left @ right.T, torch.arange(len(batch))
        return nn.functional.cross_entropy(logits, own) + nn.functional.cross_entropy(logits.T, own)

    steps = -(-len(letters) // BATCH)
    batches = [
        part for _ in range(EPOCHS) for part in np.array_split(random.permutation(len(letters)), steps)
    ]
    train(bag, batches, loss, 0, lambda share: None, RATE)
    # Rounded as on disk, so that training sees what is served.
    return Terms(counted.weights, rows, bag.weight.detach().half().float().numpy())


def _start(letters: csr_array, random: np.random.Generator) -> torch.Tensor:
    """The leading directions of the letters, by power iteration, so that a small office learns too."""
    mixtures = random.normal(size=(letters.shape[0], SIZE)).astype(np.float32)
    for _ in range(2):
        directions = letters.T @ mixtures
        directions[0] = 0
        mixtures = np.linalg.qr(letters @ directions)[0]
    directions = letters.T @ mixtures
    directions[0] = 0
    directions = np.linalg.qr(directions)[0]
    directions[0] = 0
    return torch.tensor(directions / directions.std())
