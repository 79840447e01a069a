import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nlp.routing.duties import Duties
from nlp.text.cleaning import normalise

_KIND_OF_BODY = re.compile(r"(?<=..)(人民政府|街道办事处|管理局|委员会|中心|街道|[局镇乡委办科处所])$")
_AREA = re.compile(r"([镇乡](人民)?(政府)?|街道(办|办事处)?|社区)$")


@dataclass(frozen=True)
class Departments:
    """As they were at training."""

    ids: list[int]
    names: list[str]
    duty_texts: list[str]

    @classmethod
    def of(cls, ids: Sequence[int], names: Mapping[int, str], duties: Mapping[int, str]) -> Self:
        return cls(
            list(ids), [normalise(names[each]) for each in ids], [duties.get(each, "") for each in ids]
        )

    @cached_property
    def areas(self) -> np.ndarray:
        """Which of them deal with a place, where the others deal with a subject."""
        return np.array([bool(_AREA.search(name)) for name in self.names])

    @cached_property
    def _stems(self) -> list[str]:
        return [_KIND_OF_BODY.sub("", name) for name in self.names]

    @cached_property
    def _duties(self) -> Duties:
        return Duties(dict(enumerate(self.duty_texts)))

    def named_in(self, texts: Sequence[str], *, in_full: bool = False) -> np.ndarray:
        names = self.names if in_full else self._stems
        return np.array([[name in text for name in names] for text in texts], bool).reshape(-1, len(names))

    def duty_clues(self, text: str) -> np.ndarray:
        matched = np.zeros((len(self.ids), 2))
        for place, match in self._duties.match(text).items():
            matched[place] = 5 * match.cosine, match.votes
        return matched
