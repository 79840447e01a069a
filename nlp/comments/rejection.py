"""Whether a comment's reply is fit to show. S(c|q) cannot say: it sums to one however poor they all are."""

import numpy as np
from scipy.special import expit

from nlp.comments.differences import lacks_action, rarest_missing
from nlp.comments.filtering import Candidates
from nlp.comments.terms import Terms, Vectors, title_of
from nlp.text.cleaning import normalise, subject

SHOW_AT = 0.8
# Logistic regression on model-labelled pairs: `python -m benchmarks.comment_rejection` fits it again.
WEIGHTS = {
    "share": 2.37,
    "agreement": 1.91,
    "reply_meaning": 2.87,
    "opening_wording": 3.05,
    "subject_wording": 3.24,
    "subject_covered": 1.33,
    "covered_by_reply": -2.38,
    "earlier_question_covered": -0.56,
    "echo": -2.64,
    "action_missing": -1.31,
    "action_not_asked": -0.38,
    "word_missing": -0.32,
    "word_not_asked": -0.53,
    "earlier_question_length": 1.95,
    "reply_length": 3.06,
    "bias": -8.78,
}
OPENING = 100
# Cosines between two replies at which one is of no help, and of full help, in place of the other.
UNLIKE, ALIKE = 0.06, 0.26


def agreement_of(retrieved: Vectors, own_reply: Vectors) -> np.ndarray:
    """What the encoder learns to foresee from pairs alone: how like the real reply a retrieved one is."""
    return ((retrieved.wording(own_reply)[:, 0] - UNLIKE) / (ALIKE - UNLIKE)).clip(0, 1)


def reading_evidence(shares: np.ndarray, agreement: np.ndarray) -> dict[str, np.ndarray]:
    """From the encoder, and between 0 and 1. Each key of WEIGHTS has a value for each comment."""
    return {"share": np.sqrt(shares), "agreement": expit(agreement)}


def wording_evidence(terms: Terms, candidates: Candidates) -> dict[str, np.ndarray]:
    entries, asked = [comment.entry for comment in candidates.comments], candidates.asked
    questions = terms.of_questions([entry.question for entry in entries])
    replies = terms.of_texts([entry.reply for entry in entries])
    openings = terms.of_texts([entry.reply[:OPENING] for entry in entries])
    subjects = terms.of_texts([subject(normalise(entry.question)) for entry in entries])
    asked_about = terms.of_texts([subject(normalise(candidates.question))])
    title, titles = title_of(candidates.question), [title_of(entry.question) for entry in entries]
    return {
        "reply_meaning": replies.meaning(asked)[:, 0],
        "opening_wording": np.sqrt(openings.wording(asked)[:, 0]),
        "subject_wording": np.sqrt(subjects.wording(asked_about)[:, 0]),
        "subject_covered": _covered(asked_about, questions.joined(replies))[0],
        "covered_by_reply": _covered(asked, replies)[0],
        "earlier_question_covered": _covered(questions, asked)[:, 0],
        # A reply that echoes its own letter is about that letter's case.
        "echo": np.sqrt(questions.wording(replies).diagonal()),
        "action_missing": np.array([lacks_action(title, e.question + e.reply[:OPENING]) for e in entries]),
        "action_not_asked": np.array([lacks_action(other, candidates.question) for other in titles]),
        "word_missing": rarest_missing(terms, title, [entry.question + entry.reply for entry in entries]),
        "word_not_asked": np.hstack([rarest_missing(terms, each, [candidates.question]) for each in titles]),
        "earlier_question_length": np.log1p([min(len(entry.question), 400) for entry in entries]) / 5,
        "reply_length": np.log1p([min(len(entry.reply), 400) for entry in entries]) / 5,
        "bias": np.ones(len(entries)),
    }


def confidences(found: dict[str, np.ndarray]) -> np.ndarray:
    return expit(sum(WEIGHTS[name] * values for name, values in found.items()))


def is_hopeless(wording: dict[str, np.ndarray]) -> bool:
    """Whether no comment would show, however well the encoder thought of it."""
    best = reading_evidence(np.ones(1), np.full(1, np.inf))
    return bool(confidences(best | wording).max() < SHOW_AT)


def _covered(texts: Vectors, by: Vectors) -> np.ndarray:
    """The share of each text's weight that each of the others holds too."""
    return Vectors(texts.sparse.power(2), texts.dense).wording(Vectors(by.sparse.sign(), by.dense))
