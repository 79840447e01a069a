"""Where letters like this one went: kernel ridge regression, in which a board's recent letters weigh most.

Duties move between departments, and each board has its own. So two letters are alike by their words or
their meaning, times their nearness in board and date. A new letter is dated with its board's latest.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from nlp.routing.table import Past, Table
from nlp.routing.words import frequencies, telling_weights
from nlp.vectors import unit_rows

TITLE_SHARE = 0.22
# A board's letters have lost two thirds of their extra weight after this many years.
FADING_YEARS = 0.7
PRIOR_YEARS = 0.4


class View(NamedTuple):
    # Weights beside that of 1 for any letter: of the same board, and of the same board and date.
    board: float
    recent: float
    ridge: float


# The second forgets nothing, and knows the words of the replies too.
VIEWS = {"words": View(0.1, 2, 0.3), "replies": View(0.5, 0, 0.5), "meaning": View(0.1, 2, 0.5)}
CLUES = 2 * len(VIEWS) + 2


class Recall(NamedTuple):
    # letter, department, clue
    clues: np.ndarray
    # Both letter by past letter.
    likeness: np.ndarray
    nearness: np.ndarray


class _Words:
    def __init__(self, counts: csr_array, departments: np.ndarray, seen: np.ndarray) -> None:
        self._weights = telling_weights(counts, departments, seen)
        self._columns = unit_rows(counts, self._weights).T.tocsr()

    def cosines(self, counts: csr_array) -> np.ndarray:
        return (unit_rows(counts, self._weights) @ self._columns).toarray()


class Memory:
    def __init__(
        self, past: Past, departments: int, elsewhere: np.ndarray, solved: np.ndarray | None = None
    ) -> None:
        """`solved` is that of an earlier Memory of the same letters, and saves solving again."""
        self.past = past
        self._labels = np.eye(departments, dtype=np.float32)[past.departments]
        self._texts = _Words(past.texts, past.departments, past.seen(elsewhere))
        self._titles = _Words(past.titles, past.departments, past.seen(elsewhere))
        self._replied = _Words(past.replied, past.departments, frequencies(past.replied) + elsewhere)
        self._latest = {
            str(board): past.years[past.boards == board].max() for board in set(past.boards) - {""}
        }
        self.solved = self._solve() if solved is None else solved

    def knows(self, board: str) -> bool:
        return board in self._latest

    def recall(self, letters: Table) -> Recall:
        years = np.array([self._latest.get(board, self.past.years.max()) for board in letters.boards])
        boards, apart = self._boards_and_years_apart(letters, years)
        nearness = boards * np.exp(-apart / FADING_YEARS)
        likenesses = self._likenesses(letters, letters.texts)
        clues = []
        for (name, view), solved in zip(VIEWS.items(), self.solved, strict=True):
            scores = _kernel(view, likenesses[name], boards, nearness) @ solved
            clues += [scores, softened(scores)]
        neighbours = (likenesses["words"] ** 3 * (0.1 + nearness)) @ self._labels
        clues.append(np.log(neighbours / (neighbours.sum(1, keepdims=True) + 1e-9) + 0.003))
        lately = (boards * np.exp(-apart / PRIOR_YEARS)) @ self._labels + 0.3
        clues.append(np.log(lately / lately.sum(1, keepdims=True)))
        return Recall(np.stack(clues, -1).astype(np.float32), likenesses["words"], nearness)

    def _solve(self) -> np.ndarray:
        from scipy.linalg import cho_factor, cho_solve  # slow to import, and serving never needs it

        boards, apart = self._boards_and_years_apart(self.past, self.past.years)
        nearness = boards * np.exp(-apart / FADING_YEARS)
        solved = []
        for name, likeness in self._likenesses(self.past, self.past.replied).items():
            kernel = _kernel(VIEWS[name], likeness, boards, nearness)
            kernel[np.diag_indices_from(kernel)] += VIEWS[name].ridge
            solved.append(cho_solve(cho_factor(kernel, overwrite_a=True), self._labels))
        return np.stack(solved)

    def _likenesses(self, letters: Table, replied: csr_array) -> dict[str, np.ndarray]:
        words = (1 - TITLE_SHARE) * self._texts.cosines(letters.texts)
        words += TITLE_SHARE * self._titles.cosines(letters.titles)
        meaning = letters.meanings @ self.past.meanings.T
        return {
            "words": words,
            "replies": self._replied.cosines(replied),
            "meaning": meaning * (1 + meaning) / 2,
        }

    def _boards_and_years_apart(self, letters: Table, years: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boards = self._board_vectors(letters.boards) @ self._board_vectors(self.past.boards).T
        return boards, np.abs(years.astype(np.float32)[:, None] - self.past.years)

    def _board_vectors(self, boards: np.ndarray) -> np.ndarray:
        """A letter of no known board belongs a little to each."""
        vectors = boards[:, None] == np.array(list(self._latest) or [""])
        vectors[~vectors.any(1)] = True
        return (vectors / np.sqrt(vectors.sum(1, keepdims=True))).astype(np.float32)


def softened(scores: np.ndarray) -> np.ndarray:
    """Ridge scores are rough probabilities, and a softmax wants their logarithms."""
    return np.log(scores.clip(0) + 0.03)


def _kernel(view: View, likeness: np.ndarray, boards: np.ndarray, nearness: np.ndarray) -> np.ndarray:
    setting = (1 + view.board * boards + view.recent * nearness) / (1 + view.board + view.recent)
    return (likeness + 0.04) * setting
