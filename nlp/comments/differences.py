"""What one text asks for that another never mentions. Two letters can be alike in all but that."""

import re
from collections.abc import Sequence

import numpy as np
import rjieba

from nlp.comments.terms import Terms, occurrences
from nlp.matching.wording import actions_in
from nlp.text.cleaning import normalise, subject
from nlp.text.synonyms import standardise

_QUALIFIERS = [
    re.compile(pattern)
    for pattern in ("年检|年审|年报", "未成年", "(?<!未)成年", "网上|在线|网络", "分公司", "个体")
]
# About the weight of a word that few letters hold.
_RARE = 20
_FRAME = {"关于", "咨询", "问题", "建议", "有关", "事宜", "相关", "申请"}


def lacks_action(text: str, other: str) -> bool:
    """Whether `text` names an action, or a kind of applicant, that `other` does not."""
    lacks_qualifier = any(pattern.search(text) and not pattern.search(other) for pattern in _QUALIFIERS)
    return lacks_qualifier or bool(actions_in(text) & ~actions_in(other))


def rarest_missing(terms: Terms, text: str, others: Sequence[str]) -> np.ndarray:
    """For each of the others, the weight of the rarest word of `text` that it lacks: often a place."""
    words = list(set(rjieba.cut(standardise(subject(normalise(text))), False)) - _FRAME)
    grams = occurrences(words)
    weights = [terms.weights[row].max(initial=0) for row in np.split(grams.indices, grams.indptr[1:-1])]
    missing = [[word not in other for word in words] for other in map(standardise, map(normalise, others))]
    return (np.array(missing) * weights[: len(words)]).max(axis=1, initial=0) / _RARE
