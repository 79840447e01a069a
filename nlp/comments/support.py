"""What S(a|c) reads: how far a comment supports a reply. It is never served, so it uses cached vectors."""

from collections.abc import Sequence

import numpy as np

from nlp.comments.filtering import Candidates
from nlp.comments.index import CommentIndex

FEATURES = 5
_CHUNK = 500


class Support:
    """For a fixed list of replies."""

    def __init__(self, index: CommentIndex, replies: Sequence[str], own: Sequence[Sequence[int]]) -> None:
        """`own` has, for each reply, the places of its letter in the index."""
        self._index = index
        self.replies = index.terms.of_texts(replies)
        # A reply full of stock phrases is close to every comment, so each has a scale of its own.
        self._mean, self._spread = np.zeros((2, len(replies)), np.float32)
        for start in range(0, len(replies), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            cosines = self.replies[chunk].wording(index.vectors)
            for row, places in zip(cosines, own[chunk], strict=True):
                row[list(places)] = row.mean()
            self._mean[chunk], self._spread[chunk] = cosines.mean(axis=1), cosines.std(axis=1) + 1e-4

    def features(self, candidates: Candidates, replies: list[int]) -> np.ndarray:
        """Replies by comments by FEATURES."""
        answers, contexts = self.replies[replies], self._index.vectors[candidates.places]
        unusual = (answers.wording(contexts) - self._mean[replies, None]) / self._spread[replies, None]
        features = [
            unusual / 10,
            np.arcsinh(unusual) / 2,
            answers.meaning(contexts),
            np.sqrt(answers.wording(candidates.sentences)),
            np.ones_like(unusual),
        ]
        return np.stack(features, axis=-1, dtype=np.float32)
