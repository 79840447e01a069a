"""The paragraphs of a web page, without its menus and without what follows the article."""

import re
from collections.abc import Iterator
from itertools import groupby

from lxml import etree

from kg.prose.document import Look, Paragraph, heading_rank, table_row
from kg.readers.formats.web import BLOCKS, SPACE, count_in, is_hidden, parse_page, text_of
from kg.readers.formats.xml_parts import Element
from kg.readers.reading import Notice, excerpt

CHROME = ("nav", "footer", "aside", "select", "button", "noscript", "iframe", "template")
FLOW = BLOCKS | {
    "body",
    "main",
    "article",
    "header",
    "center",
    "blockquote",
    "form",
    "dl",
    "hr",
    "tbody",
    "td",
}
# The article is the innermost element with this share of the page's full sentences.
ARTICLE_SHARE = 0.95
CENTRED = re.compile(r"text-align\s*:\s*center", re.IGNORECASE)


def read_page(text: str, notices: list[Notice]) -> Iterator[Paragraph]:
    root = parse_page(text)
    for element in filter(is_hidden, root.iterfind(".//*")):
        element.tag = CHROME[0]
    etree.strip_elements(root, *CHROME, with_tail=False)
    article = _article(root)
    for holder in (article, *article.iterancestors()):
        holder.tail = None
        for later in list(holder.itersiblings()):
            holder.getparent().remove(later)
    if pictures := len(article.findall(".//img")):
        notices.append(Notice("prose_pictures", params={"count": pictures}))
    if struck := "".join(map(text_of, article.iter("s", "del", "strike"))):
        notices.append(Notice("prose_struck_out", params={"text": excerpt(struck)}))
    return _flow(root)


def _article(root: Element) -> Element:
    def sentences(element: Element) -> int:
        return len(re.findall("[。；]", "".join(element.itertext())))

    needed, found = ARTICLE_SHARE * sentences(root), root
    while (
        needed and (inner := next((child for child in found if sentences(child) >= needed), None)) is not None
    ):
        # A paragraph or a list is not the article, even where it has all the full stops.
        if inner.tag in ("p", "ol", "ul") or (inner.tag == "tr" and _is_data(inner)):
            break
        found = inner
    return found


def _is_data(row: Element) -> bool:
    """Rows that only lay out the page have one filled cell, or tables or headings inside."""
    cells = [cell for cell in row.iterchildren("td", "th") if "".join(cell.itertext()).strip()]
    return len(cells) > 1 and next(row.iterdescendants("table", "h1", "h2", "h3"), None) is None


def _flow(element: Element) -> Iterator[Paragraph]:
    if element.tag == "tr" and _is_data(element):
        yield from table_row([text_of(cell) for cell in element.iterchildren("td", "th")])
        return
    number = count_in(element, "start")
    for is_block, group in groupby([element.text or "", *_with_tails(element)], _is_block):
        parts: list[Element] = list(group)
        if not is_block:
            yield from _inline(element, parts)
            continue
        for block in parts:
            paragraphs = list(_flow(block))
            if block.tag == "li" and paragraphs:
                marker, number = f"{number}." if element.tag == "ol" else "• ", number + 1
                paragraphs[0] = paragraphs[0]._replace(text=marker + paragraphs[0].text.strip())
            yield from paragraphs


def _with_tails(element: Element) -> Iterator[Element | str]:
    for child in element:
        yield from (child, child.tail or "")


def _is_block(part: Element | str) -> bool:
    return not isinstance(part, str) and next(part.iter(*FLOW), None) is not None


def _inline(block: Element, parts: list[Element | str]) -> Iterator[Paragraph]:
    def words(part: Element | str) -> str:
        if isinstance(part, str):
            return part if block.tag == "pre" else SPACE.sub(" ", part)
        return "\n" if part.tag == "br" else "".join(map(words, [part.text or "", *_with_tails(part)]))

    def inside(*tags: str) -> list[str]:
        return [text_of(found) for part in parts if not isinstance(part, str) for found in part.iter(*tags)]

    text, links = "".join(map(words, parts)), "".join(inside("a"))
    if links and len(re.findall(r"\w", links)) > 0.7 * len(re.findall(r"\w", text)) and "http" not in links:
        return
    level = int(block.tag[1]) if re.fullmatch("h[1-6]", block.tag) else 0
    centred = block.get("align") == "center" or bool(CENTRED.search(block.get("style", "")))
    bold = set(inside("b", "strong"))
    for line in filter(str.strip, text.split("\n")):
        yield Paragraph(line, Look(heading_rank(level), 0, centred, line.strip() in bold))
