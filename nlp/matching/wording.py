"""How closely a question's words fit entries' names and labelled questions."""

import re
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csc_array

from nlp.catalogue.entries import Entry
from nlp.text.cleaning import normalise, subject
from nlp.text.grams import Vocabulary, grams, inverse_frequencies
from nlp.text.synonyms import standardise

# Naming only the item fits all its cases alike, and a little less well than the whole name.
ITEM_ALONE = 0.95
CASE_ALONE = 0.85
# One thing done to a licence is not another, however alike the rest of the name.
ACTION_NOT_OFFERED = 0.65
ACTION_NOT_ASKED = 0.9
_ACTIONS = [
    re.compile(pattern)
    for pattern in (
        "注销|撤销|终止|取消|销户|吊销|解散",
        "变更|更正|更改|修改|改|更名|变化",
        "补[办领发证换]|[丢遗挂]失|丢了",
        "换[领发证新]|更换|延续|延期|续期|到期|过期|期满",
        "查询|查一|[么里儿能想]查|^查",
        "[迁转]出",
        "[迁转]入",
    )
]


def actions_in(text: str) -> int:
    """One bit for each kind."""
    return sum(1 << bit for bit, pattern in enumerate(_ACTIONS) if pattern.search(text))


def _grams(cleaned: str) -> set[str]:
    return grams(standardise(subject(cleaned)), 2)


class TextIndex:
    """Cosine similarity to many texts, at a cost that grows only with the grams shared."""

    def __init__(self, cleaned: Sequence[str], earlier: "TextIndex | None" = None) -> None:
        """Texts that an `earlier` index holds are not read again."""
        known = earlier._grams_of if earlier else {}
        places: dict[str, int] = dict(earlier._vocabulary.places) if earlier else {}
        new = {text: _grams(text) for text in cleaned if text not in known}
        places.update(zip(sorted(set[str]().union(*new.values()).difference(places)), count(len(places))))
        self._grams_of: dict[str, np.ndarray] = {
            text: known[text]
            if text in known
            else np.array(sorted(map(places.__getitem__, new[text])), np.int32)
            for text in cleaned
        }
        documents = [self._grams_of[text] for text in cleaned]
        held = np.concatenate([np.zeros(0, np.int32), *documents])
        owners = np.arange(len(documents), dtype=np.int32).repeat([len(each) for each in documents])

        counts = np.bincount(held, minlength=len(places))
        idf = inverse_frequencies(counts.clip(min=1), len(documents))
        # A word that no text has counts against every match, or 护照丢失补领 would equal 丢失补领.
        self._unknown = 0.8 * float(idf[counts > 0].max(initial=1))
        idf[counts == 0] = self._unknown
        self._vocabulary: Vocabulary = Vocabulary(places, idf)
        weights = idf[held]
        weights /= np.sqrt(np.bincount(owners, weights**2, len(documents)))[owners]
        self._columns = csc_array((weights, (owners, held)), shape=(len(documents), len(places)))

    def similarities(self, cleaned: str) -> np.ndarray:
        places, values = self._vocabulary.vector(_grams(cleaned), self._unknown)
        # `self._columns[:, places] @ values`, without the checks that take SciPy most of its time.
        columns, starts = self._columns, self._columns.indptr[places]
        sizes = columns.indptr[places + 1] - starts
        cells = np.arange(sizes.sum()) + (starts - sizes.cumsum() + sizes).repeat(sizes)
        products = columns.data[cells] * values.repeat(sizes)
        return np.bincount(columns.indices[cells], products, columns.shape[0]).astype(np.float32)


class NameWording:
    def __init__(self, entries: Sequence[Entry]) -> None:
        names = [name for entry in entries for name in (entry.title, entry.item, entry.case)]
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        self._index = TextIndex([normalise(name) for name in places])
        self._views = np.array([places[name] for name in names], np.intp).reshape(-1, 3).T.copy()
        self._weights = np.array([[1], [ITEM_ALONE], [CASE_ALONE]], np.float32)
        self._actions = np.array([actions_in(entry.title) for entry in entries], np.uint8)

    def similarities(self, cleaned: str) -> np.ndarray:
        similar = (self._index.similarities(cleaned)[self._views] * self._weights).max(axis=0)
        if asked := actions_in(cleaned):
            return np.where(self._actions & asked, similar, ACTION_NOT_OFFERED * similar)
        return np.where(self._actions, ACTION_NOT_ASKED * similar, similar)
