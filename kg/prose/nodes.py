"""Each line of a document by itself: its number, its heading, and whether it asks a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from kg.prose.document import CELL_SEPARATOR, Document, Look, Stretch
from kg.prose.labels import QUESTIONS, Label, read_label
from kg.prose.numbering import CHINESE, Marker, read_marker
from kg.readers.spellings import guess_role

ASKS = re.compile(rf"[【\[]?(问题?|Q)\s*(\d+|{CHINESE})?\s*[:：】\]]|(问题?|Q)\s*(\d+|{CHINESE})[.、．\s]")
ANSWERS = re.compile(r"[【\[]?(回?答案?|A)\s*\d*\s*[:：】\]]")
_WHOLE_HEADING = re.compile(r"((?:[^，,；;。：:？?！|]|[(（][^()（）]{0,20}[)）]){1,45})(?<!、)$")
_BRACKETED = re.compile(r"[【\[〖]([^】\]〗]{2,20})[】\]〗][:：]?\s*")
_ARTICLE_NAME = re.compile(r"[(（]([^()（）]{2,16})[)）]\s*")
_RUN_IN = re.compile(r"([^，,；;。：:？?|]{1,24}?)\s*([:：。|])\s*")
_BEFORE_SPACE = re.compile(r"(\S{2,8})\s+")
# Some documents are a single paragraph, with their headings in the running text.
_HEADING_WITHIN = re.compile(
    rf"(?<=[。；;])\s*(?={CHINESE}、|第{CHINESE}条\s|【|问[:：]|(?P<label>[一-鿿]{{2,6}})[:：])"
)
_STATEMENT = re.compile(".{17}|[应须可由为是将]|不得")
LONGEST_QUESTION = 80


@dataclass(eq=False)
class Node:
    start: int
    end: int
    look: Look
    marker: Marker | None = None
    # The words that head the line, and where the text after them begins.
    head: Stretch | None = None
    rest: int = 0
    label: Label | None = None
    question: bool = False
    # It ends in a colon, so what follows belongs to it.
    leads_in: bool = False
    # An unnumbered line that heads an item or a part of one.
    title: bool = False
    # The entry before it in its list, and whether there is one after it.
    previous: "Node | None" = None
    continued: bool = False
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    @property
    def body(self) -> int:
        return self.start + (self.marker.length if self.marker else 0)

    @property
    def stands_alone(self) -> bool:
        return self.head is not None and self.rest == self.end

    @property
    def is_heading(self) -> bool:
        return self.title or bool(self.marker and self.head and not self.question)

    def upwards(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_nodes(document: Document) -> list[Node]:
    text = document.text
    nodes = [
        _read(document, start, end, line.look)
        for line in document.lines
        for start, end in _parts(text, line.start, line.end)
    ]
    for before, node, following in zip([None, *nodes], nodes, nodes[1:], strict=False):
        words = text[node.body : node.end]
        wraps = before and before.question and not node.marker and text[before.end - 1] not in "？?。"
        if words.endswith(("？", "?")) and len(words) <= LONGEST_QUESTION and not wraps:
            answered = ANSWERS.match(text, following.start)
            node.question |= bool(answered or node.marker or document.stands_out(node.look))
        if node.question:
            node.head = node.label = None
    for node, following in pairwise(nodes):
        label = following.question and node.head and read_label(text[slice(*node.head)])
        if label and QUESTIONS in label.keys:
            node.label = label
    return nodes


def _parts(text: str, start: int, end: int) -> Iterator[Stretch]:
    for found in _HEADING_WITHIN.finditer(text, start, end):
        label = found["label"] and read_label(found["label"])
        if found.start() > start and (not found["label"] or (label and label.sure)):
            yield start, found.start()
            start = found.end()
    yield start, end


def _read(document: Document, start: int, end: int, look: Look) -> Node:
    text = document.text
    node = Node(start, end, look, read_marker(text[start:end]), leads_in=text[end - 1] in "：:")
    node.rest = node.body
    node.question = bool(ASKS.match(text, node.body, end))
    if node.question or not (found := _heading(text, node)):
        return node
    node.head, node.rest, words = found.span(1), found.end(), found[1]
    if guess_role(words) == "item" and (name := _WHOLE_HEADING.match(text, node.rest, end)):
        node.head, node.rest, node.title = name.span(1), end, not node.marker
    elif label := read_label(words):
        # 材料名称 | 份数 heads columns, and an unmarked 审核材料 is a step.
        heads_columns = guess_role(text[node.rest : end].partition(CELL_SEPARATOR)[0])
        marked = node.marker or found.re is not _WHOLE_HEADING or document.stands_out(look)
        node.label = label if (label.sure or marked) and not heads_columns else None
    return node


def _heading(text: str, node: Node) -> re.Match[str] | None:
    place = text, node.body, node.end
    if (found := _BEFORE_SPACE.match(*place)) and (label := read_label(found[1])) and label.sure:
        return (
            _RUN_IN.match(*place) if text[found.end(1) - 1] in "：:" or text[found.end()] in "|：:" else found
        )
    if node.marker and node.marker.style == "article" and (found := _ARTICLE_NAME.match(*place)):
        return found
    if found := _BRACKETED.match(*place) or _WHOLE_HEADING.match(*place):
        return found
    if (found := _RUN_IN.match(*place)) and found[2] == "。":
        # Without a number, or with a verb, a few words and a full stop are only a short sentence.
        return found if node.marker and (read_label(found[1]) or not _STATEMENT.search(found[1])) else None
    return found
