"""Each sentence of a document, with what a model makes of it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from kg.prose.document import Stretch
from kg.prose.labels import NOTES
from kg.prose.nodes import Node

# The model's names for a remark, and for a sentence that tells a citizen nothing.
REMARK, NOTHING = "notes", "other"
_SENTENCE = re.compile(r"(?=\S)(?:[(（][^()（）]{0,200}[)）]|“[^“”]{0,200}”|[^。；;！])*[。；;！]?")


class Judgement(Protocol):
    @property
    def chances(self) -> Mapping[str, float]:
        """That the sentence belongs under each section, or is a REMARK, or NOTHING."""

    @property
    def mentions(self) -> Collection[str]:
        """Sections that it states in passing, such as the fee at the end of a procedure."""

    @property
    def case(self) -> Stretch | None:
        """The words of the passage that say whom it is for."""


# Takes passages, each with its sentences, and gives a judgement for every sentence.
Judge = Callable[[Sequence[tuple[str, Sequence[Stretch]]]], Iterable[Sequence[Judgement]]]


class Sentence(NamedTuple):
    start: int
    end: int
    chances: Mapping[str, float]
    mentions: Collection[str]
    case: Stretch | None


Sentences = Mapping[Node, Sequence[Sentence]]


def judge_sentences(text: str, root: Node, judge: Judge, progress: Callable[[float], object]) -> Sentences:
    nodes = [node for node in root.walk() if node.body < node.end]
    passages = [text[node.body : node.end] for node in nodes]
    cuts = [[found.span() for found in _SENTENCE.finditer(passage)] for passage in passages]
    judged: dict[Node, list[Sentence]] = {node: [] for node in root.walk()}
    for node, stretches, judgements in zip(
        nodes, cuts, judge(list(zip(passages, cuts, strict=True))), strict=True
    ):
        for (start, end), found in zip(stretches, judgements, strict=True):
            chances = {NOTES if key == REMARK else key: chance for key, chance in found.chances.items()}
            case = found.case and (node.body + found.case[0], node.body + found.case[1])
            judged[node].append(Sentence(node.body + start, node.body + end, chances, found.mentions, case))
        progress(node.end / len(text))
    return judged


def likeliest(sentences: Iterable[Sentence], among: Collection[str] = ()) -> tuple[str, float]:
    """The section of some sentences taken together, and its share of their text."""
    weights: Counter[str] = Counter()
    for sentence in sentences:
        weights.update(
            {key: chance * (sentence.end - sentence.start) for key, chance in sentence.chances.items()}
        )
    key = max(among or weights or [NOTHING], key=lambda key: weights[key])
    return key, weights[key] / (weights.total() or 1)
