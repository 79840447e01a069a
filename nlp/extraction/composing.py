"""Prose made of guide tables. A table says what each of its texts is and whose, so the labels come free."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nlp.extraction.judging import NOTHING, entries, written_sentences
from nlp.extraction.triples.table import Triple
from nlp.tagging.spans import Span, Stretch

CASE = "case"
LONGEST_ENTRY = 48
LONGEST_NAME = 20
# A passage stops growing here, and so always fits a model's window.
LONG_ENOUGH = 90
_CASE_FRAMES = (
    *["{}的，"] * 3,
    *(
        "属于{}的，",
        "对{}的，",
        "凡{}，",
        "申请{}时，",
        "办理{}，",
        "{}：",
        "如系{}，",
        "因{}申请的，",
        "{}的",
        "{}人员",
    ),
)
_MUST = ("须提供", "需提交", "应出具", "还应当提供", "应携带", "凭", "另需提供")
_GENERAL = ("所有申请人均", "以上各类情形，", "不论何种情形，", "各类人员均")
_FRAMES = {
    "conditions": ("{}", "{}的，可以申请", "须符合以下条件：{}", "应当{}", "申请人{}，即可办理"),
    "materials": (
        "{}",
        "应当提交{}",
        "需提供{}",
        "还须出具{}",
        "须携带{}",
        "凭{}办理",
        "持{}提出申请",
        "另附{}",
    ),
    "procedure": ("{}", "申请人{}", "按以下程序办理：{}"),
    "location": ("{}", "到{}办理", "应向{}提出申请", "由{}受理", "可前往{}申报", "办理地点为{}"),
    "method_time": ("{}", "受理机关应当{}", "办理时限为{}"),
    "fee": ("{}", "本事项{}", "收费标准为{}"),
    "phone": ("咨询电话：{}", "可拨打{}咨询", "详询{}"),
    "legal_basis": ("{}", "依据{}办理", "按照{}执行"),
}
_WEIGHTS = {"conditions": 3, "materials": 5, "procedure": 2, "location": 2, "method_time": 2}


class TableRow(NamedTuple):
    name: str
    cells: Mapping[str, str]


@dataclass
class Composed:
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)

    def write(self, frame: str, words: str, kind: str, case: Stretch | None = None) -> Stretch:
        start = len(self.text) + frame.index("{}")
        self.text += frame.replace("{}", words)
        stretch = start, start + len(words)
        if kind != NOTHING:
            self.spans.append(Span(*stretch, kind))
        if case:
            self.triples.append(Triple(case, kind, stretch))
        return stretch


class Composer:
    def __init__(self, rows: Sequence[TableRow], seed: int = 0) -> None:
        self._chance = random.Random(seed)
        self._names = sorted(
            {row.name.removesuffix("的") for row in rows if 2 <= len(row.name) <= LONGEST_NAME}
        )
        found: dict[str, set[str]] = defaultdict(set)
        for key, cell in (pair for row in rows for pair in row.cells.items() if pair[0] in _FRAMES):
            found[key].update(e.rstrip("。；;，：") for e in entries(cell) if 2 < len(e) <= LONGEST_ENTRY)
        self._entries = {key: sorted(filter(None, texts)) for key, texts in found.items() if any(texts)}
        self._written = [(kind, line[:-1]) for kind, lines in written_sentences().items() for line in lines]

    def passages(self, count: int) -> list[Composed]:
        return [self._passage() for _ in range(count)] if self._names and self._entries else []

    def _passage(self) -> Composed:
        chance, passage = self._chance, Composed()
        case: Stretch | None = None
        for _ in range(chance.choice((1, 1, 2, 3, 4, 5))):
            if len(passage.text) > LONG_ENOUGH:
                break
            roll = chance.random()
            if roll < 0.25 and not case:
                kind, line = chance.choice(self._written)
                passage.write("{}", line, kind)
            else:
                if roll > 0.85:
                    # No mark ends such a case, so only a model can find it.
                    case = passage.write("{}", chance.choice(self._names), CASE)
                    passage.text += chance.choice(_MUST)
                elif roll > 0.55:
                    case = passage.write(chance.choice(_CASE_FRAMES), chance.choice(self._names), CASE)
                elif case and roll < 0.2:
                    passage.text, case = passage.text + chance.choice(_GENERAL), None
                self._clause(passage, case, after_verb=roll > 0.85)
                while chance.random() < 0.25 and len(passage.text) < LONG_ENOUGH:
                    passage.text += "，"
                    self._clause(passage, case)
            passage.text += chance.choice("。。；")
        return passage

    def _clause(self, passage: Composed, case: Stretch | None, after_verb: bool = False) -> None:
        chance, keys = self._chance, list(self._entries)
        [key] = chance.choices(keys, [_WEIGHTS.get(key, 1) for key in keys])
        key = "materials" if after_verb and "materials" in keys else key
        words = chance.choice(self._entries[key])
        if key == "materials" and len(words) < LONGEST_NAME and chance.random() < 0.4:
            words += chance.choice("、和及") + chance.choice(self._entries[key])
        passage.write("{}" if after_verb else chance.choice(_FRAMES[key]), words, key, case)
