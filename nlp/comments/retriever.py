"""A trained retriever as it is served: S(c|q) and the rejection model."""

from pathlib import Path

import numpy as np

from nlp.comments import rejection
from nlp.comments.filtering import Candidates
from nlp.comments.pairing import pair_inputs
from nlp.comments.terms import Terms
from nlp.neural.folder import load_model
from nlp.probability import softmax

TERMS_FILE = "terms.npz"


class Retriever:
    def __init__(self, folder: Path) -> None:
        self.terms = Terms.load(folder / TERMS_FILE)
        self._runtime, self._tokenizer, self.settings = load_model(folder)

    def read(self, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """For each comment: S(c|q), and a logit that its reply says what this question's would."""
        pairs = pair_inputs(self._tokenizer, candidates.question, candidates.comments)
        relevance, agreement = np.array([self._runtime.run(**pair)[0][0] for pair in pairs]).T
        return softmax(self.settings["filter_power"] * np.log(candidates.weights) + relevance), agreement

    def accepted(self, candidates: Candidates) -> np.ndarray:
        """The confidence of each comment that may show, and 0 for the rest."""
        wording = rejection.wording_evidence(self.terms, candidates)
        if rejection.is_hopeless(wording):
            return np.zeros(len(candidates.comments))
        confidences = rejection.confidences(rejection.reading_evidence(*self.read(candidates)) | wording)
        return np.where(confidences >= rejection.SHOW_AT, confidences, 0)
