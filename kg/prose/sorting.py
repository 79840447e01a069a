"""Sorts a document's text into sections: by its headings where it has them, and by the model where not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.guide import SECTIONS
from kg.prose.document import Stretch
from kg.prose.labels import ESSENTIAL, NOTES, QUALIFYING, QUESTIONS
from kg.prose.nodes import Node
from kg.prose.owners import SURE_ENOUGH, Owner
from kg.prose.sentences import NOTHING, Sentence, Sentences, likeliest

_LIST_OF = {
    "materials": re.compile(
        r"(下列|以下|如下|下述)[^，。；]{0,12}(材料|资料|证件|证明)|(材料|资料)(如下|包括|有)|(提[供交]|携带|持)[:：]"
    ),
    "conditions": re.compile(r"(下列|以下|如下|下述)[^，。；]{0,6}(条件|情形|人员)|条件(如下|为|是)"),
    "procedure": re.compile(r"(下列|以下|如下|下述)[^，。；]{0,4}(程序|流程|步骤)|(程序|流程|步骤)(如下|为)"),
}
LIKELY_ENOUGH = 0.3


class Piece(NamedTuple):
    start: int
    end: int
    key: str
    node: Node
    # Put there by the model, and not by a heading.
    guessed: bool = False
    # It has a place elsewhere, and is repeated here only where the row would otherwise lack this section.
    mention: bool = False
    # A mention that is a whole list, beside which single sentences add nothing.
    listed: bool = False
    case: Stretch | None = None


def _section_of(sentence: Sentence, paragraph: list[Sentence], among: tuple[str, ...]) -> str:
    """A doubtful sentence goes with its paragraph, and a doubtful paragraph is a remark."""
    key, share = likeliest([sentence], among)
    if share < SURE_ENOUGH:
        key, share = likeliest(paragraph, among)
    return key if among or key == NOTHING or share > LIKELY_ENOUGH else NOTES


class Sorter:
    def __init__(self, text: str, sentences: Sentences, owners: dict[Node, Owner]) -> None:
        self._text, self._sentences, self._owners = text, sentences, owners

    def pieces(self, node: Node, key: str = "") -> Iterator[Piece]:
        """`key` is the section that the node stands in."""
        owner = self._owners.get(node)
        if node.question or (key == QUESTIONS and not node.label):
            yield from self._whole(node, QUESTIONS, node.body if node.question else node.start)
        elif not node.parent or (owner and not key) or (owner and self._has_sections(node)):
            yield from self._unheaded(node, node.rest if node.is_heading else node.body)
        elif node.label and (not key or (node.label.sure and key not in node.label.keys)):
            if key == "procedure" and node.label.keys[0] in SECTIONS:
                # One step's papers or time limit: the procedure stays whole.
                yield from self._whole(node, key, node.start)
                yield from (piece._replace(mention=True, listed=True) for piece in self._section(node))
            else:
                yield from self._section(node)
        elif key:
            yield from self._within(node, key, node.start)
        elif self._is_part(node):
            yield from self._part(node)
        else:
            yield from self._unheaded(node, node.body)

    def _has_sections(self, node: Node) -> bool:
        return any(child.label and child.label.sure for child in node.children)

    def _whole(self, node: Node, key: str, start: int, guessed: bool = False) -> Iterator[Piece]:
        for inner in node.walk():
            yield Piece(start if inner is node else inner.start, inner.end, key, inner, guessed)

    def _within(self, node: Node, key: str, start: int, guessed: bool = False) -> Iterator[Piece]:
        if start < node.end:
            yield Piece(start, node.end, key, node, guessed)
        if key == "procedure":
            yield from self._mentions(node, start)
            if self._list_key(node) == "materials":
                pieces = self._whole(node, "materials", self._sentences[node][-1].start, guessed=True)
                yield from (piece._replace(mention=True, listed=True) for piece in pieces)
        for child in node.children:
            yield from (piece._replace(guessed=piece.guessed or guessed) for piece in self.pieces(child, key))

    def _section(self, node: Node) -> Iterator[Piece]:
        assert node.label and node.head and node.parent
        keys = node.label.keys
        if len(keys) > 1:
            yield from self._unheaded(node, node.rest, keys)
            return
        # Two lists under 基本材料 and 补充材料 need their headings, as does one under 材料之一.
        twins = (
            other
            for other in node.parent.children
            if other.label and other is not node and other.label.keys == keys
        )
        tells_apart = keys[0] != QUESTIONS and (any(twins) or QUALIFYING.search(self._text, *node.head))
        is_statement = node.stands_alone and not node.children and not node.label.sure
        yield from self._within(node, keys[0], node.body if tells_apart or is_statement else node.rest)

    def _is_part(self, node: Node) -> bool:
        """A heading of unknown meaning, such as 有效期限. Its text makes no sense without it."""
        return (
            node.is_heading
            and bool(node.children)
            and not self._list_key(node)
            and not self._leads_to_sections(node)
        )

    def _leads_to_sections(self, node: Node) -> bool:
        """As 办理事项 or 第二章 do. Beside headings that name sections, one is only a part."""
        assert node.parent
        beside_sections = any(
            other.label and not ESSENTIAL.isdisjoint(other.label.keys) for other in node.parent.children
        )
        return any(
            inner in self._owners or inner.question or (inner.label and not beside_sections)
            for inner in node.walk()
        )

    def _part(self, node: Node) -> Iterator[Piece]:
        assert node.parent
        said = [sentence for inner in node.walk() for sentence in self._sentences[inner]]
        key, share = likeliest(said)
        headed = any(other.label and key in other.label.keys for other in node.parent.children)
        if key == NOTHING:
            return
        # Stray text among the conditions or the papers would mislead the most.
        if headed or share < (SURE_ENOUGH if key in ESSENTIAL else LIKELY_ENOUGH):
            key = NOTES
        yield from self._whole(node, key, node.body, True)
        for inner in node.walk() if key == "procedure" else ():
            yield from self._mentions(inner, inner.body)

    def _unheaded(self, node: Node, start: int, among: tuple[str, ...] = ()) -> Iterator[Piece]:
        said = [s._replace(start=max(s.start, start)) for s in self._sentences[node] if s.end > start]
        listed = self._list_key(node) if said else ""
        for sentence in said:
            key = _section_of(sentence, said, among)
            if listed and sentence is said[-1]:
                # 持下列材料到派出所办理 is a procedure too, and the list needs it to say what it is for.
                yield Piece(sentence.start, sentence.end, listed, node, True, case=sentence.case)
                if listed == "materials" and "location" in sentence.mentions:
                    yield Piece(sentence.start, sentence.end, "procedure", node, True, case=sentence.case)
            elif key != NOTHING:
                yield Piece(sentence.start, sentence.end, key, node, True, case=sentence.case)
        yield from self._mentions(node, start)
        key = listed or (likeliest(said[-1:], among)[0] if said and node not in self._owners else "")
        for child in node.children:
            if child.label or child.question or (child in self._owners and not self._owners[child].is_case):
                yield from self.pieces(child)
            elif key and key != NOTHING and (listed or child.marker):
                pieces = self._within(child, key, child.start, True)
                yield from (piece._replace(case=said[-1].case if listed else None) for piece in pieces)
            elif among:
                yield from self._unheaded(child, child.start, among)
            else:
                yield from self.pieces(child)

    def _list_key(self, node: Node) -> str:
        """The section of the list that a line announces."""
        if not node.children or not (node.leads_in or node.children[0].marker) or not self._sentences[node]:
            return ""
        last = self._sentences[node][-1]
        ends = {
            key: found.end()
            for key, cue in _LIST_OF.items()
            for found in cue.finditer(self._text, last.start, last.end)
        }
        if ends or not node.leads_in or node.label or any(inner in self._owners for inner in node.walk()):
            return max(ends, key=ends.__getitem__, default="")
        key = likeliest(sentence for child in node.children for sentence in self._sentences[child])[0]
        return key if key in _LIST_OF else ""

    def _mentions(self, node: Node, start: int) -> Iterator[Piece]:
        """Each with its whole sentence, which may hold its condition."""
        run: list[Sentence] = []
        for sentence in self._sentences[node]:
            run.append(sentence)
            if self._text[sentence.end - 1] not in "；;" or sentence.end == node.end:
                keys = {key for part in run for key in part.mentions} - (
                    {"materials"} if node.leads_in else set()
                )
                cases = {part.case for part in run}
                for key in sorted(keys) if sentence.end > start else ():
                    case = run[0].case if len(cases) == 1 else None
                    yield Piece(
                        max(run[0].start, start), sentence.end, key, node, True, mention=True, case=case
                    )
                run = []
