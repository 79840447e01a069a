"""The model-written pairs from which the product's classifiers fit."""

from importlib.resources import files
from itertools import combinations
from typing import NamedTuple

from nlp.fusion.alignment import Record

# Any other sign says that the names differ.
SAME, NEAR = "=", "+"

_CELLS = {"materials": "1.申请表；2.居民身份证；3.住所证明。", "method_time": "窗口办理，5个工作日办结。"}
_EDITED = {"materials": "1.申请表；2.居民身份证。", "method_time": "窗口或网上办理，3个工作日办结。"}
_OTHER = {"materials": "营业执照、公司章程、验资报告", "method_time": "法定二十日，承诺十日"}


class Example(NamedTuple):
    one: Record
    other: Record
    same: bool


def _written(kind: str) -> list[tuple[str, str, str]]:
    """Two names, and the sign between them."""
    lines = files("nlp.fusion").joinpath(f"{kind}.txt").read_text("utf-8").splitlines()
    return [
        (one, other, words[1])
        for words in (line.split() for line in lines if not line.startswith("#"))
        for one, other in combinations(words[::2], 2)
    ]


def name_examples(kind: str) -> list[Example]:
    return [Example(Record(one), Record(other), sign == SAME) for one, other, sign in _written(kind)]


def rename_examples() -> list[Example]:
    """Each pair of services with no cells, and with unchanged, edited and other cells."""
    return [
        Example(Record(one, _CELLS), Record(other, cells), sign == SAME or (sign == NEAR and cells is _CELLS))
        for one, other, sign in _written("services")
        for cells in ({}, _CELLS, _EDITED, _OTHER)
    ]
