"""The title of a document, and the unnumbered headings in it."""

import re
from itertools import takewhile

from kg.prose.document import Document, Look, Stretch
from kg.prose.labels import ESSENTIAL
from kg.prose.nodes import Node

_RULES = "细则|办法|规定|条例|规范|规程"
_KIND = (
    "(实施|暂行|试行|管理|工作|操作|业务|办事|服务|政策|窗口|一次性)*"
    f"({_RULES}|意见|方案|指引|指南|须知|告知[单书]|明白[纸卡]|攻略|问答|解读|通知|通告|公告)"
)
_DOCUMENT = re.compile(rf"的?(?P<kind>{_KIND})[》〉\s]*(?:[(（](?P<remark>[^()（）]*)[)）])?[》〉]?$")
_SECTIONS = re.compile(
    "的?(需要?(什么|哪些))?((所需|申请|办理)?(条件|材料|流程|程序)[及和与、]?)+(?P<remark>)$"
)
_COVER = re.compile(r"(.*?关于(印发|转发|发布|做好|进一步|调整|规范|开展|实施)*)?[《〈\s]*")
_QUOTED = re.compile("《([^《》]+)》")
# What opens or closes an official document or a page, and says nothing of the service.
_CLOSING = re.compile(
    r"(抄[送报]|主题词|公开方式|责任编辑|编辑|来源|分享到?|[上下]一[篇条]|附件)[:：]|特此\w{2}\W*$"
    r"|\W*(打印本页|关闭窗口)|扫一扫|(各|广大|尊敬的)[^。]{0,40}(位|长|民|友|局|府|门|处|室)们?[:：]$"
)
_DATE = re.compile(r".{0,30}?[\d〇○一二三四五六七八九]{4}年.{1,2}月.{1,3}日(印发?)?")
# A remark this long, as in 告知单（应届毕业生办理落户）, is the subject. A shorter one is a date or 试行.
SUBJECT_REMARK = 9
LOOK_AHEAD = 40


def body_of(document: Document, nodes: list[Node]) -> list[Node]:
    """From the title on. A covering letter and the top of a web page come before it."""
    text = document.text
    has_labels = any(map(_opens_section, nodes))
    before = takewhile(lambda n: not (n.question or (_opens_section(n) if has_labels else n.marker)), nodes)
    candidates = [n for n in before if n.stands_alone and not (n.marker or n.leads_in or is_closing(text, n))]
    named = [node for node in candidates if _kind(text, node)]
    title = named[-1] if named else max(candidates, key=lambda node: node.look, default=None)
    if title is None or (not named and not has_labels and title is not nodes[0] and not title.look > Look()):
        return nodes
    body = nodes[nodes.index(title) :]
    title.title, title.label = True, None
    # Unless the file is a run of 须知 or 指南, one for each item, nothing else ranks with its title.
    if named and not any(
        n.stands_alone and not (n.marker or n.label) and _kind(text, n) == _kind(text, title)
        for n in body[1:]
    ):
        title.look = Look(rank=10)
    return body


def _opens_section(node: Node) -> bool:
    """A title such as 人才落户办理流程 reads as a label too."""
    return bool(node.label and (node.label.sure or node.marker or node.leads_in))


def _kind(text: str, node: Node) -> str:
    return found["kind"] if (found := _DOCUMENT.search(text, node.body, node.end)) else ""


def is_regulation(text: str, title: Node) -> bool:
    return bool(re.search(_RULES, _kind(text, title)))


def subject_of(text: str, head: Stretch) -> Stretch:
    """居住证办理 out of 关于印发《居住证办理工作指引》的通知."""
    start, end = head
    if (quoted := _QUOTED.search(text, start, end)) and _DOCUMENT.search(text, *quoted.span(1)):
        start, end = quoted.span(1)
    if not (found := _DOCUMENT.search(text, start, end) or _SECTIONS.search(text, start, end)):
        return head
    if len(re.sub(r"[\d\W]", "", found["remark"] or "")) >= SUBJECT_REMARK:
        return found.span("remark")
    cover = _COVER.match(text, start, found.start())
    start = cover.end() if cover else start
    end = found.start() - 4 * text.endswith(
        ("有关事项", "有关问题", "相关事项", "有关事宜"), start, found.start()
    )
    return (start, end) if end - start >= 2 else head


def is_closing(text: str, node: Node, following: Node | None = None) -> bool:
    """A signature is known by the date under it."""
    if node.marker or node.label:
        return False
    if _CLOSING.match(text, node.start, node.end) or _is_date(text, node):
        return True
    signs = node.stands_alone and text[node.end - 1] in "局厅室部府心队所会处"
    return bool(signs and following and _is_date(text, following))


def _is_date(text: str, node: Node) -> bool:
    words = "".join(text[node.start : node.end].split())
    return bool(_DATE.fullmatch(words)) and not re.search("[至起前止到—~]", words)


def mark_titles(document: Document, nodes: list[Node]) -> None:
    """A bare line is a heading if it stands out, or if the sections start over after it."""
    seen: list[str] = []
    for place, node in enumerate(nodes):
        if node.label:
            seen += [key for key in node.label.keys if key not in seen]
        elif node.stands_alone and (not node.marker or node.marker.is_major):
            starts_over = _starts_over(seen, nodes[place + 1 : place + LOOK_AHEAD])
            # All that stands under a label is its text, however short.
            is_text = node.leads_in or (place and nodes[place - 1].label and nodes[place - 1].stands_alone)
            if not node.marker:
                node.title |= document.stands_out(node.look) or (starts_over and not is_text)
            if node.is_heading and starts_over:
                seen.clear()


def _starts_over(seen: list[str], following: list[Node]) -> bool:
    first = following[0] if following else None
    if not (first and first.label) or (first.marker and first.marker.number > 1):
        return False
    key, *later = (node.label.keys[0] for node in following if node.label)
    if key in seen or not seen:
        return seen[1:][-1:] != [key]
    # The item before may lack the conditions or materials that this one opens with.
    return key in ESSENTIAL and seen[-1] not in ESSENTIAL and any(other in seen for other in later[:2])
