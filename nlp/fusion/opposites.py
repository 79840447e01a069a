"""Names that share nearly every character and mean the opposite."""

import re
from os.path import commonprefix

_DIRECTION = re.compile("往来|来往|迁往|投靠|变更为|改为|变(?![更动化])|[转赴对译]")
_NOT = "非不无未"
_NEGATION = re.compile(f"[{_NOT}]([一-鿿]{{2}})")
_RIVALS = [
    re.compile(words)
    for words in ("应届|往届", "随父|随母", "大专|本科|硕士|博士", "正本|副本", "[一二三四甲乙丙][级类种]")
]


def opposite(one: str, other: str) -> bool:
    return _turned_round(one, other) or _negates(one, other) or _negates(other, one) or _rivals(one, other)


def _turned_round(one: str, other: str) -> bool:
    """省内转省外 and 省外转省内. Only what follows their common start counts: an item may name both sides."""
    skip = len(commonprefix([one, other]))  # noqa: RUF071 (names, not paths)
    sides = [list(map(set, _DIRECTION.split(name[skip:], maxsplit=1))) for name in (one, other)]
    if min(map(len, sides)) < 2:
        return False
    (start, goal), (other_start, other_goal) = sides
    forth, back = (start - other_start) & (other_goal - goal), (goal - other_goal) & (other_start - start)
    return bool(forth and back) or not (forth | back).isdisjoint(_NOT)


def _negates(one: str, other: str) -> bool:
    """非正常死亡 and 正常死亡."""
    negated = _NEGATION.findall(other)
    return any(word in other and word not in negated for word in _NEGATION.findall(one))


def _rivals(one: str, other: str) -> bool:
    """应届毕业生 and 往届毕业生."""
    found = ((set(words.findall(one)), set(words.findall(other))) for words in _RIVALS)
    return any(mine and theirs and mine.isdisjoint(theirs) for mine, theirs in found)
