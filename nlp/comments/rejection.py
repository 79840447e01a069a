"""Whether a comment's reply is fit to show. S(c|q) cannot say: it sums to one however poor they all are.

Nobody labels this. A retrieved reply counts as helpful as far as it resembles the one that staff really gave.
"""

import numpy as np
from scipy.special import expit

from nlp.comments.filtering import Candidates
from nlp.comments.terms import Terms, Vectors

SHOW_AT = 0.5
# Cosines between two replies at which one is of no help, and of full help, in place of the other.
UNLIKE, ALIKE = 0.06, 0.26
RIDGE = 1e-3


def agreement_of(retrieved: Vectors, own_reply: Vectors) -> np.ndarray:
    return ((retrieved.wording(own_reply)[:, 0] - UNLIKE) / (ALIKE - UNLIKE)).clip(0, 1)


def evidence(terms: Terms, candidates: Candidates, shares: np.ndarray, agreement: np.ndarray) -> np.ndarray:
    """A row for each comment."""
    entries, asked = [comment.entry for comment in candidates.comments], candidates.asked
    questions = terms.of_questions([entry.question for entry in entries])
    replies = terms.of_texts([entry.reply for entry in entries])
    likeness = np.hstack(
        [
            np.sqrt(questions.wording(asked)),
            np.sqrt(replies.wording(asked)),
            np.sqrt(candidates.sentences.wording(asked)),
            questions.meaning(asked),
            replies.meaning(asked),
            (questions.sparse + replies.sparse).sign() @ asked.sparse.power(2).toarray().T,
        ]
    )
    # A reply that staff gave to several such questions is a rule, and not one person's case.
    others = replies.wording(replies) * (1 - np.eye(len(entries)))
    lengths = np.log1p([[len(candidates.question), len(e.question), len(e.reply)] for e in entries]) / 5
    return np.column_stack(
        [likeness, lengths, others @ shares, np.sqrt(shares), agreement / 5, np.ones(len(entries))]
    )


def fit_weights(rows: np.ndarray, agreements: np.ndarray) -> list[float]:
    """Logistic regression on graded targets."""
    from scipy.optimize import minimize  # slow to import, and serving never needs it

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ weights
        value = (np.logaddexp(0, logits) - agreements * logits).sum() + RIDGE * weights @ weights
        return value, rows.T @ (expit(logits) - agreements) + 2 * RIDGE * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x.tolist()
