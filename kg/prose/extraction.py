"""The stages of reading prose, in order."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from kg.guide import CASE_SEPARATOR, Row
from kg.prose.document import MAX_CHARACTERS, Document, Stretch, too_long
from kg.prose.labels import QUESTIONS
from kg.prose.nodes import Node
from kg.prose.outline import build_outline
from kg.prose.owners import Owner, find_owners
from kg.prose.rows import Holder, cells_by_row, gather, merged
from kg.prose.sentences import Judge, judge_sentences
from kg.prose.sorting import Piece, Sorter
from kg.prose.titles import is_regulation
from kg.readers import limits
from kg.readers.reading import GuideError

# Why a cell needs a second look: no heading put it there, or it stands once for several items.
GUESSED, SHARED = "guessed", "shared"
_PLAIN_ASKS = {
    "conditions": re.compile("哪些人|(什么|哪些)条件|条件(是|有)"),
    "materials": re.compile("(什么|哪些)(材料|资料|证件)|(材料|资料)有"),
    "procedure": re.compile("流程|程序|步骤"),
    "location": re.compile("[在到去]哪[里儿]?(可以)?(办|申)|地点"),
    "method_time": re.compile("多久|多长时间|时限"),
    "fee": re.compile("收费|费用|多少钱"),
}


@dataclass(frozen=True, slots=True)
class Found:
    row: Row
    # By cell: the stretches that it is made of, a line break between each two.
    places: dict[str, list[Stretch]]
    doubts: dict[str, str]
    names: list[Stretch]


@dataclass(frozen=True, slots=True)
class Extraction:
    document: Document
    found: list[Found]
    # Titles, section headings and numbers: read, though in no cell.
    headings: list[Stretch]

    @property
    def rows(self) -> list[Row]:
        return [found.row for found in self.found]


def extract(
    document: Document, name: str, judge: Judge, progress: Callable[[float], object] = str
) -> Extraction:
    """`name` stands in for the title of a document that has none."""
    text = document.text
    if len(text) > MAX_CHARACTERS:
        raise too_long()
    root = build_outline(document)
    sentences = judge_sentences(text, root, judge, progress)
    owners = find_owners(text, root, sentences)
    pieces = list(Sorter(text, sentences, owners).pieces(root))
    pieces += _plain_answers(text, root, pieces)
    found, characters = [], 0
    for holder, cells in cells_by_row(gather(text, pieces, owners)):
        found.append(_found(text, name, holder, cells))
        lengths = [len(cell) for cell in found[-1].row.cells.values()]
        if (
            max(lengths) > limits.MAX_CELL_LENGTH
            or (characters := characters + sum(lengths)) > limits.MAX_CHARACTERS
        ):
            raise too_long()
    if not found:
        raise GuideError("no_prose_items")
    return Extraction(document, found, _headings(root, owners, pieces))


def _plain_answers(text: str, root: Node, pieces: list[Piece]) -> list[Piece]:
    """A leaflet of nothing but questions still says what to bring. The question stays with its answer."""
    if any(piece.key != QUESTIONS and not piece.guessed for piece in pieces):
        return []
    return [
        Piece(inner.body if inner is node else inner.start, inner.end, key, inner, guessed=True, mention=True)
        for node in root.walk()
        for key, asks in _PLAIN_ASKS.items()
        if node.question and asks.search(re.split("[？?]", text[node.body : node.end])[0])
        for inner in node.walk()
    ]


def _found(text: str, name: str, holder: Holder, cells: dict[str, list[Piece]]) -> Found:
    named = [(above, above.owner) for above in holder.path() if above.owner]
    services = [(above, owner) for above, owner in named if not owner.is_case]
    *_, category, item = ["", name, *(text[slice(*owner.name)] for _, owner in services)]
    case = CASE_SEPARATOR.join(text[slice(*owner.name)] for _, owner in named if owner.is_case)
    places = {key: merged(text, pieces) for key, pieces in cells.items()}
    if (
        "legal_basis" not in places
        and services
        and (cited := _citation(text, services[0][0], services[-1][0]))
    ):
        places["legal_basis"] = cited
    item_node = services[-1][0].node if services else None
    doubts = {}
    for key, pieces in cells.items():
        if item_node and any(item_node not in piece.node.upwards() for piece in pieces):
            doubts[key] = SHARED
        elif any(piece.guessed or piece.mention for piece in pieces):
            doubts[key] = GUESSED
    texts = {key: "\n".join(text[start:end] for start, end in stretches) for key, stretches in places.items()}
    row = Row(category if len(services) > 1 else "", item, case, texts)
    return Found(row, places, doubts, [owner.name for _, owner in named[max(len(services) - 1, 0) :]])


def _citation(text: str, document: Holder, item: Holder) -> list[Stretch]:
    """A regulation is the legal basis of its items, with the article or chapter where it has one for each."""
    title = document.node
    if not (title and title.title and title.head and is_regulation(text, title)):
        return []
    part = item.node
    if part and part.marker and part.marker.style in ("article", "chapter"):
        return [title.head, (part.start, part.start + len(part.marker.text))]
    return [title.head]


def _headings(root: Node, owners: dict[Node, Owner], pieces: list[Piece]) -> list[Stretch]:
    used = {above for piece in pieces for above in piece.node.upwards()}
    return [
        (node.start, node.rest if node.label or (node in owners and node.is_heading) else node.body)
        for node in root.walk()
        if node in used and (node.marker or node.label or node in owners)
    ]
