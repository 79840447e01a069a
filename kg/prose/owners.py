"""Which lines of an outline name an item or a case, and so own the text under them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kg.prose.document import Stretch
from kg.prose.labels import ESSENTIAL, NOTES, QUESTIONS
from kg.prose.nodes import Node
from kg.prose.sentences import Sentences, likeliest
from kg.prose.titles import subject_of

_CASE_NAME = re.compile(r"(的|人员|情形)$|^(属于|情形)")
_CATEGORY_NAME = re.compile("(类|业务|管理)$")
# Headings of a document's own parts, which no citizen applies for.
_NO_SERVICE = re.compile(
    "总则|附则|附件.?|.*(责任|监督|职责|目标|原则|思想|措施|背景|要求|事项)|(办理|主要|政策|具体|落户|服务)(内容|类型|情形|政策)"
)
SURE_ENOUGH = 0.5


class Owner(NamedTuple):
    name: Stretch
    is_case: bool


def find_owners(text: str, root: Node, sentences: Sentences) -> dict[Node, Owner]:
    names: dict[Node, Stretch] = {}
    for node in reversed(list(root.walk())):
        if node.head and not _is_remark(node) and _is_service(text, node, sentences, names):
            names[node] = subject_of(text, node.head) if node.title else node.head
            node.label = None
    owners: dict[Node, Owner] = {}
    for node in filter(names.__contains__, root.walk()):
        above = next((other for other in node.upwards() if other in owners), None)
        owners[node] = Owner(names[node], bool(above) and _is_case(text, node, above, owners))
    return owners | dict(_cases_within_sections(text, root, sentences, owners))


def _keys(nodes: list[Node]) -> set[str]:
    return {key for node in nodes if node.label for key in node.label.keys} - {NOTES, QUESTIONS}


def _is_remark(node: Node) -> bool:
    return any(
        above.question or (above.label and {NOTES, QUESTIONS} >= set(above.label.keys))
        for above in node.upwards()
    )


def _is_service(text: str, node: Node, sentences: Sentences, below: dict[Node, Stretch]) -> bool:
    assert node.parent and node.head
    if not node.is_heading or (node.label and node.label.sure):
        return False
    if node.title and not node.parent.parent:
        return True
    if _NO_SERVICE.fullmatch(re.sub(r"\s", "", text[slice(*node.head)])):
        return False
    own = _keys([child for child in node.children if child.label and (child.label.sure or not node.label)])
    section = next((above.label for above in node.parent.upwards() if above.label), None)
    if len(own) > 1 and not own.isdisjoint(ESSENTIAL):
        return True
    # Beside 申请条件 and 所需材料, a heading is one more part of the same service.
    if node.label or section or not _keys(node.parent.children[:50]).isdisjoint(ESSENTIAL):
        return False
    if own - {"location", "phone"} or any(child in below for child in node.children):
        return True
    listed = node.parent.leads_in and not (node.marker and node.marker.is_major)
    if listed or not (node.title or node.previous or node.continued):
        return False
    said = (s for inner in node.walk() for s in sentences[inner] if s.end > node.rest)
    return any("materials" in s.mentions or likeliest([s], ESSENTIAL)[1] > SURE_ENOUGH for s in said)


def _is_case(text: str, node: Node, above: Node | None, owners: dict[Node, Owner]) -> bool:
    assert above and node.head
    numbered_as_case = text.startswith(("情形", "情况"), node.start)
    if owners[above].is_case or numbered_as_case or _CASE_NAME.search(text[slice(*node.head)]):
        return True
    is_chapter = above.marker and above.marker.style in ("part", "chapter")
    is_document = above.title and not (above.parent and above.parent.parent)
    return not (is_chapter or is_document or _CATEGORY_NAME.search(text[slice(*owners[above].name)]))


def _cases_within_sections(
    text: str, root: Node, sentences: Sentences, services: dict[Node, Owner]
) -> Iterator[tuple[Node, Owner]]:
    """Entries side by side that each say whom they are for, or headings that recur in other sections."""
    sections = [node for node in root.walk() if node.label and not _is_remark(node)]
    recurring = Counter(
        (node.parent, name)
        for node in sections
        for name in {text[slice(*child.head)] for child in node.children if child.head and not child.label}
    )

    def name_of(node: Node) -> Stretch | None:
        assert node.parent
        if node.head and not node.label and (node.children or not node.stands_alone):
            heading = text[slice(*node.head)]
            if recurring[node.parent.parent, heading] > 1 or _CASE_NAME.search(heading):
                return node.head[0], node.head[1] - heading.endswith("的")
        return sentences[node][0].case if sentences[node] else None

    for parent in root.walk():
        entries = [child for child in parent.children if (child.marker or child.title) and not child.label]
        if len(entries) < 2 or parent in services or not parent.parent or _is_remark(parent):
            continue
        names = [name for entry in entries if entry not in services and (name := name_of(entry))]
        has_lists = any(entry.children for entry in entries)
        recurs = all(recurring[parent.parent, text[slice(*name)]] > 1 for name in names)
        if len(names) == len(entries) and (has_lists or recurs):
            yield from ((entry, Owner(name, True)) for entry, name in zip(entries, names, strict=True))
