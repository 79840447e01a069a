"""What the comment retriever is compared with: TF-IDF through the same formula, and the paper's NN-RC."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from nlp.comments.auc import auc_of
from nlp.comments.index import CommentIndex
from nlp.comments.lessons import OTHER_REPLIES, Lesson, with_full_replies
from nlp.comments.network import margin_loss
from nlp.comments.sentences import sentence_spans
from nlp.comments.terms import Terms
from nlp.letters import Letter
from nlp.neural.trainer import train

STEPS, BATCH = 150, 64


def _sentences(index: CommentIndex) -> tuple[list[str], np.ndarray]:
    """Every comment, and its entry's place."""
    found = [
        (entry.reply[start:end], place)
        for place, entry in enumerate(index.entries)
        for start, end in sentence_spans(entry.reply)
    ]
    return [text for text, _ in found], np.array([place for _, place in found])


def _figures(lessons: Sequence[Lesson], scores: np.ndarray) -> dict[str, float | None]:
    return auc_of(lessons, (row[lesson.replies] for row, lesson in zip(scores, lessons, strict=True)))


def tf_idf(index: CommentIndex, dev: Sequence[Letter], lessons: Sequence[Lesson]) -> dict[str, float | None]:
    """The ten closest sentences, each read by itself."""
    terms = Terms(index.terms.weights)
    comments = terms.of_texts(_sentences(index)[0])
    shares = terms.of_texts([letter.question for letter in dev]).wording(comments)
    shares[shares < np.partition(shares, -10)[:, -10, None]] = 0
    return _figures(lessons, shares @ comments.wording(terms.of_texts([letter.reply for letter in dev])))


def nn_rc(
    index: CommentIndex, letters: Sequence[Letter], dev: Sequence[Letter], lessons: Sequence[Lesson], top: int
) -> dict[str, float | None]:
    """Averaged term vectors and two bilinear forms. `top` comments pass the filter, or all if it is 0."""
    texts, owners = _sentences(index)
    comments, taught = index.terms.of_texts(texts), with_full_replies(letters)[-2000:]
    places = {(entry.question, entry.reply): place for place, entry in enumerate(index.entries)}
    vectors = torch.tensor(comments.dense)
    forms = nn.ParameterList(scale * torch.eye(vectors.shape[1]) for scale in (10, 4))

    def prepared(some: Sequence[Letter]) -> tuple[torch.Tensor, ...]:
        asked = index.terms.of_questions([letter.question for letter in some])
        barred = owners == np.array([[places.get((each.question, each.reply), -1)] for each in some])
        if top:
            closeness = np.where(barred, -1, asked.similarity(comments))
            barred = closeness < np.partition(closeness, -top)[:, -top, None]
        replies = index.terms.of_texts([letter.reply for letter in some])
        return tuple(map(torch.tensor, (asked.dense, replies.dense, barred)))

    def scores(asked: torch.Tensor, replies: torch.Tensor, barred: torch.Tensor) -> torch.Tensor:
        shares = (asked @ forms[0] @ vectors.T).float().masked_fill(barred, -1e4).softmax(1)
        return (shares @ (vectors @ (forms[1] @ replies.T)).sigmoid()).float()

    data, random = prepared(taught), np.random.default_rng(0)
    own_first = (torch.arange(BATCH)[:, None] + torch.arange(1 + OTHER_REPLIES)) % BATCH

    def loss(batch: np.ndarray) -> torch.Tensor:
        return margin_loss(scores(*(part[batch] for part in data)).gather(1, own_first))

    train(forms, [random.choice(len(taught), BATCH, replace=False) for _ in range(STEPS)], loss, 0, str, 0.01)
    with torch.no_grad():
        return _figures(lessons, scores(*prepared(dev)).numpy())
