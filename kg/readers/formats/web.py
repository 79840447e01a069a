"""The tables of a web page."""

import re
from collections.abc import Iterator

from lxml import etree

from kg.readers.formats.xml_parts import Element
from kg.readers.grid import Grid, GridBuilder, Merge, check_extent
from kg.readers.reading import GuideError, Notice, excerpt
from kg.readers.spellings import guess_role

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "p", "caption"}
BLOCKS = HEADINGS | {"div", "li", "ol", "ul", "dt", "dd", "tr", "table", "pre", "section"}
SPACE = re.compile(r"[ \t\r\n]+")
HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def parse_page(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(), parser)
    # Past a fatal error, such as nesting too deep, the parser drops the rest of the page.
    if root is None or parser.error_log.filter_from_fatals():
        raise GuideError("unreadable")
    etree.strip_elements(root, "script", "style", "title", with_tail=False)
    return root


def read_page(text: str, notices: list[Notice]) -> list[Grid]:
    builder = GridBuilder()
    grids: list[Grid] = []
    title = ""
    for block in _blocks(parse_page(text)):
        if block.tag == "table":
            grids.append(_grid(block, f"#{len(grids) + 1}", builder, notices))
            grids[-1].title, title = title, ""
        elif words := text_of(block):
            title = words
            notices.append(Notice("skipped_note", params={"text": excerpt(words)}))
    return grids


def _rows(table: Element) -> list[Element]:
    return table.xpath("tr | *[not(self::table or self::tr)]/tr")


def _blocks(parent: Element) -> Iterator[Element]:
    for child in parent:
        nests = child.find(".//table") is not None
        if child.tag == "table" and (not nests or _has_header(child)):
            yield from child.iterchildren("caption")
            yield child
        elif child.tag in HEADINGS and not nests:
            yield child
        else:
            yield from _blocks(child)


def _has_header(table: Element) -> bool:
    """Tells a guide with a table in one of its cells from a table that only lays out the page."""
    cells = (cell for row in _rows(table) for cell in row if cell.find(".//table") is None)
    return any(guess_role(text_of(cell)) for cell in cells)


def _grid(table: Element, name: str, builder: GridBuilder, notices: list[Notice]) -> Grid:
    lines: list[list[str]] = []
    merges: list[Merge] = []
    covered_until: dict[int, int] = {}
    rows = _rows(table)
    group_ends = {row.getparent(): index for index, row in enumerate(rows)}
    for top, row in enumerate(rows):
        line: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(len(line), -1) >= top:
                line.append("")
            left, width = len(line), count_in(cell, "colspan") or 1
            # A span ends with its row group, and a span of 0 means all of it.
            bottom = min(top + (count_in(cell, "rowspan") or len(rows)) - 1, group_ends[row.getparent()])
            check_extent(name, top + 1, left + width, (top + 1) * (left + width))
            line += [text_of(cell), *[""] * (width - 1)]
            if bottom > top or width > 1:
                merges.append((top, left, bottom, left + width - 1))
                covered_until.update(dict.fromkeys(range(left, left + width), bottom))
        lines.append(line)
        if next(row.iter("s", "del", "strike"), None) is not None:
            notices.append(Notice("struck_out", name, top + 1))
        if next(row.iter("img", "input"), None) is not None:
            notices.append(Notice("picture", name, top + 1))
    hidden = [number for number, row in enumerate(rows, 1) if is_hidden(row) and any(lines[number - 1])]
    if hidden:
        notices.append(Notice("hidden_rows", name, hidden[0], {"count": len(hidden)}))
    return builder.build(name, lines, merges)


def count_in(element: Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", element.get(attribute, ""))
    return int(digits[1]) if digits else 1


def is_hidden(element: Element) -> bool:
    return element.get("hidden") is not None or bool(HIDDEN.search(element.get("style", "")))


def text_of(element: Element) -> str:
    lines = (SPACE.sub(" ", line).strip() for line in "".join(_pieces(element)).split("\n"))
    return "\n".join(filter(None, lines))


def _pieces(element: Element) -> Iterator[str]:
    yield (element.text or "") if element.tag == "pre" else SPACE.sub(" ", element.text or "")
    number = count_in(element, "start")
    for index, child in enumerate(element):
        edge = "\n" if child.tag in BLOCKS or child.tag == "br" else ""
        yield " | " if index and child.tag in ("td", "th") else edge
        if child.tag == "li" and element.tag == "ol":
            yield f"{number}." + text_of(child)
            number += 1
        else:
            yield from _pieces(child)
        yield edge + SPACE.sub(" ", child.tail or "")
