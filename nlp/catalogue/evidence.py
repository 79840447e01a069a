"""The services that each row of a guide may be about, with the signs for and against each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlp.catalogue.entries import Entry
from nlp.catalogue.row_model import RowModel
from nlp.catalogue.services import SERVICES
from nlp.names import Terms, concepts, conflict
from nlp.probability import sigmoids, softmax

CONSIDERED_AT = 0.02
# So few rows cannot show that a guide is a household office's.
FEW_ROWS = 5

# Not 姓名 or 出生日期: schools and insurers correct those in their own records.
_HOUSEHOLD_WORDS = re.compile(
    "公安|派出所|户[口籍政主]|[落入上销分立并合复体]户|身份证(?![号明件])|[居暂]住|投靠|出生[登申]|迁[入出往移]|农转非"
)
_OTHER_RECORDS = re.compile("学籍|参保人|[社医]保卡|公积金|驾驶证|不动产登记|出生医学证明.*[更补换]")
_KEYS = list(SERVICES)
_HOUSEHOLD = np.array([service.household for service in SERVICES.values()])


class Signs(NamedTuple):
    # The row model's two opinions.
    about: float
    main: float
    # How much better another row of the guide fits the service.
    rival: float
    # The share of the guide's rows that are about households: elsewhere, 销户 closes a water account.
    households: float


class Candidate(NamedTuple):
    entry: int
    service: str
    signs: Signs


def _named(entry: Entry) -> Terms:
    own, above = concepts(entry.item) | concepts(entry.case), concepts(entry.category)
    # 户口登记、注销 heads rows of both kinds, and so says nothing of one.
    return own | {one for one in above if not conflict(frozenset([one]), (above - {one}) | own)}


def candidates(entries: Sequence[Entry], model: RowModel) -> list[Candidate]:
    about, main = model.subjects(entries)
    chances, main = sigmoids(about), np.log(softmax(main) + 1e-5)
    rivals = chances.max(axis=0, initial=0) - chances
    households = float(np.minimum(chances[:, _HOUSEHOLD].sum(axis=1), 1).sum() / max(len(entries), 1))
    # Among all departments' rows, 舱单状态查询 is too easily taken for an ID card's.
    mostly = 2 * households * len(entries) >= len(entries) + FEW_ROWS
    in_field = [
        _HOUSEHOLD_WORDS.search(entry.category + entry.title)
        or (mostly and not _OTHER_RECORDS.search(entry.item))
        for entry in entries
    ]
    return [
        Candidate(at, _KEYS[key], Signs(about[at, key], main[at, key], rivals[at, key], households))
        for at, key in np.argwhere(chances >= CONSIDERED_AT).tolist()
        # No score overrules this: a row on moving out is never one on moving in.
        if not conflict(_named(entries[at]), concepts(SERVICES[_KEYS[key]].name))
        and (in_field[at] or not _HOUSEHOLD[key])
    ]
