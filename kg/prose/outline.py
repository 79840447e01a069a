"""Nests a document's lines, by their numbers where they have them and by their looks where not."""

import re
from collections.abc import Callable
from itertools import zip_longest

from kg.prose.document import Document, Look
from kg.prose.labels import QUESTIONS
from kg.prose.nodes import Node, read_nodes
from kg.prose.titles import body_of, is_closing, mark_titles

MAX_DEPTH = 24
# How many numbers a list may skip and still be the same list.
MAX_GAP = 3
# Opens a paragraph about the whole run of items before it.
_OF_ALL = re.compile("(以上|上述|前述)(.{0,6}(业务|事项|情形)|各[类项])")


def build_outline(document: Document) -> Node:
    text, nodes = document.text, body_of(document, read_nodes(document))
    mark_titles(document, nodes)
    _link_lists(nodes)
    root = last = Node(0, 0, Look(rank=11))
    closed = False
    for node, following in zip_longest(nodes, nodes[1:]):
        # The list of attachments begins on the line of its heading.
        goes_on = closed and node.marker and node.marker.number > 1 and not node.marker.is_major
        if closed := bool(goes_on or is_closing(text, node, following)):
            last = _climb(last, lambda above: above.title)
            continue
        parent = _parent(text, node, last)
        if len(list(parent.upwards())) > MAX_DEPTH:
            parent = parent.parent or root
        node.parent, last = parent, node
        parent.children.append(node)
    return root


def _link_lists(nodes: list[Node]) -> None:
    """Each numbered line finds the entry before it among the lists that are still open."""
    open_lists: list[Node] = []
    with_sections: set[Node] = set()
    for before, node in zip([None, *nodes], nodes, strict=False):
        if marker := node.marker:
            steps = [
                (marker.number - n.marker.number, n)
                for n in open_lists
                if n.marker and n.marker.style == marker.style
            ]
            exact = [entry for step, entry in steps if step == bool(marker.number)]
            near = [entry for step, entry in steps[-1:] if 0 <= step <= MAX_GAP and marker.number > 1]
            if fitting := exact or near:
                node.previous = fitting[-1]
                node.previous.continued = True
                del open_lists[open_lists.index(node.previous) :]
            open_lists = [*open_lists[-MAX_DEPTH:], node]
        elif node.title or (node.label and node.label.sure and node.stands_alone):
            # Word often counts on across a heading. That does not make the heading part of the list.
            if before and before.marker and before.stands_alone and node.label:
                with_sections.add(before)
            open_lists = [n for n in open_lists if n in with_sections or (n.marker and n.marker.is_major)]


def _climb(node: Node, stops: Callable[[Node], object]) -> Node:
    """Never out of an entry whose list goes on."""
    return next(above for above in node.upwards() if above.continued or not above.parent or stops(above))


def _beside(last: Node, is_peer: Callable[[Node], object]) -> Node | None:
    found = _climb(last, is_peer)
    return found.parent if is_peer(found) and not found.continued else None


def _parent(text: str, node: Node, last: Node) -> Node:
    if node.previous and node.previous.parent:
        return node.previous.parent
    if node.marker:
        return _parent_of_list(text, node, last)
    if node.question:
        return _beside(last, lambda above: above.question) or _holder(text, last)
    if node.label and any(above.question for above in last.upwards()):
        node.label = node.label if node.label.sure or QUESTIONS in node.label.keys else None
    if node.label:
        return _parent_of_section(node, last)
    if node.title:
        return _parent_of_title(node, last)
    is_for_all = _OF_ALL.match(text, node.start)
    return (_beside(last, _is_item_of_run) if is_for_all else None) or _holder(text, last)


def _is_item_of_run(node: Node) -> bool:
    return bool(node.previous and node.is_heading and not node.label and not _is_listed(node))


def _holder(text: str, last: Node) -> Node:
    """What a plain paragraph belongs to."""
    if last.leads_in:
        return last
    if (
        not last.marker
        and last.parent
        and last.parent.leads_in
        and text[last.end - 1] != "。"
        and not last.label
    ):
        return last.parent

    def holds(node: Node) -> bool:
        listed = _is_listed(node) or (
            node.parent and node.parent.leads_in and not node.parent.label and not node.children
        )
        is_article = node.marker and node.marker.style == "article"
        return bool(node.label or node.question or is_article or (node.is_heading and not listed))

    return _climb(last, holds)


def _parent_of_list(text: str, node: Node, last: Node) -> Node:
    assert node.marker
    if last.leads_in or (last.stands_alone and (last.is_heading or last.label) and _may_hold(last)):
        return last
    depth, bullet = node.marker.depth, not node.marker.number

    def is_outside(above: Node) -> bool:
        if above.marker:
            return bullet or not above.marker.number or above.marker.depth < depth
        # After 办理地点：…, a list of headings begins something new.
        finished = (
            above.label
            and not above.stands_alone
            and node.is_heading
            and node.marker
            and node.marker.is_major
        )
        return bool(above.title or above.question or above.label) and not finished

    return _climb(last, is_outside)


def _may_hold(node: Node) -> bool:
    """An entry of a list is like the one before it."""
    return not node.previous or bool(node.previous.children)


def _parent_of_section(node: Node, last: Node) -> Node:
    # A short last entry of a list, such as 3.户口簿, is no heading.
    in_section = any(above.label for above in last.upwards())
    entry = last.marker and not last.marker.is_major and not _has_sections(last.previous)
    entry = (entry and in_section) or _is_listed(last)
    if last.is_heading and last.stands_alone and not last.label and not entry:
        return last

    def owns(above: Node) -> bool:
        return (above.title and above.look > node.look) or (_has_sections(above) and not above.label)

    found = _climb(last, lambda above: above.label or owns(above))
    if found.label and not found.continued and found.parent:
        return found if found.look.rank > node.look.rank > 0 else found.parent
    return found if found.parent and (found.continued or in_section) else _climb(last, _may_head)


def _may_head(node: Node) -> bool:
    return node.title or (node.is_heading and not _is_listed(node))


def _is_listed(node: Node) -> bool:
    """One of a run of short entries, with nothing under those before it."""
    before = node.previous
    if not (before and before.marker and before.parent) or before.children or before.label:
        return False
    return before.stands_alone or before.parent.leads_in or not (before.head or before.marker.is_major)


def _has_sections(node: Node | None) -> bool:
    return bool(node and any(child.label for child in node.children[:20]))


def _parent_of_title(node: Node, last: Node) -> Node:
    look = node.look._replace(centred=False)
    if last.stands_alone and (last.label or last.is_heading) and last.look >= node.look and _may_hold(last):
        return last
    peer = _beside(last, lambda above: above.title and above.look._replace(centred=False) == look)
    return peer or _climb(last, lambda above: (above.is_heading or above.label) and above.look > node.look)
