"""The paragraphs of a PDF, put together again from its printed lines."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median, quantiles
from typing import Any, NamedTuple

import pdfplumber

from kg.prose.document import MAX_CHARACTERS, MAX_PAGES, Look, Paragraph, table_row, too_long
from kg.prose.numbering import read_marker
from kg.readers.reading import GuideError, Notice

# With fewer, a page holds only a number or a scanner's stamp.
LEAST_PAGE_CHARACTERS = 20
# In a document of short lines, the longest is not therefore a full one.
FULL_FROM = 0.72
# Points from the top or foot of a page, within which a browser prints the date and the address.
EDGE = 28
PAGE_NUMBER = re.compile(r"[-—–－\s]*(第\s*)?\d+(\s*页)?([\s/，,]*(共\s*)?\d+(\s*页)?)?[-—–－\s]*")
BOLD = re.compile("bold|simhei|黑体", re.IGNORECASE)
# Browsers print some characters as the radicals that look like them.
RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)} | str.maketrans(
    "⼾⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "户母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)

# It warns of every oddity of every font.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


class Printed(NamedTuple):
    paragraph: Paragraph
    top: float
    left: float = 0
    right: float = 0
    page_width: float = 0


def read_pdf(data: bytes, notices: list[Notice], progress: Callable[[float], object]) -> list[Paragraph]:
    pages, scanned, characters = [], [], 0
    for number, count, lines, has_pictures in _pages(data):
        legible = sum(len(re.sub(r"\(cid:\d+\)|\W", "", line.paragraph.text)) for line in lines)
        if legible < LEAST_PAGE_CHARACTERS and (
            has_pictures or any("(cid:" in n.paragraph.text for n in lines)
        ):
            scanned.append(number)
        elif lines:
            pages.append(lines)
        if (characters := characters + legible) > MAX_CHARACTERS:
            raise too_long()
        progress(number / count)
    if not pages:
        raise GuideError("scanned_pdf")
    if scanned:
        notices.append(Notice("scanned_pages", params={"pages": "、".join(map(str, scanned))}))
    return _join(_without_margins(pages))


def _pages(data: bytes) -> Iterator[tuple[int, int, list[Printed], bool]]:
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise too_long()
            for page in pdf.pages:
                yield page.page_number, len(pdf.pages), _lines(page), bool(page.images)
                page.close()
    except GuideError:
        raise
    except Exception as error:  # pdfminer raises whatever a damaged file leads it into
        raise GuideError("unreadable_pdf") from error


def _lines(page: Any) -> list[Printed]:
    # Slanted text is a watermark, and text printed twice is how some programs make bold.
    page = page.filter(lambda part: abs(part.get("matrix", (0, 0))[1]) < 0.1).dedupe_chars()
    for character in page.chars:
        # Digits come in another font than Chinese, and only their baselines agree.
        baseline = character["top"] + character["y1"] - character["matrix"][5]
        character.update(top=baseline - 1, doctop=baseline - 1, bottom=baseline)
    lines = []
    for table in page.find_tables():
        if len(table.columns) > 1 and len(table.rows) > 1:
            for cells in table.extract():
                texts = [
                    re.sub(r"(?<![。；：])\n(?!\d+[.、])", "", cell or "").translate(RADICALS)
                    for cell in cells
                ]
                lines += [Printed(row, table.bbox[1]) for row in table_row(texts)]
            page = page.outside_bbox(table.bbox, strict=False)
    for line in page.extract_text_lines():
        if not EDGE < line["top"] < page.height - EDGE:
            continue
        # Chinese characters are square, and some fonts state their height wrongly.
        chinese = [character for character in line["chars"] if "一" <= character["text"] <= "鿿"]
        size = round(median([c["width"] for c in chinese] or [c["size"] for c in line["chars"]]))
        bold = all(BOLD.search(c["fontname"]) for c in chinese)
        left, right = line["x0"], line["x1"]
        centred = abs(left + right - page.width) < 2 * size and left > 0.21 * page.width
        paragraph = Paragraph(line["text"].translate(RADICALS), Look(0, size, centred, bold))
        lines.append(Printed(paragraph, line["top"], left, right, page.width))
    return sorted(lines, key=lambda line: line.top)


def _without_margins(pages: list[list[Printed]]) -> list[Printed]:
    """Page numbers go, and whatever stands at the top or the foot of most pages."""

    def shape(line: Printed) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.paragraph.text), round(line.top)

    repeats = Counter(shape(line) for lines in pages for line in {lines[0], lines[-1]})
    return [
        line
        for lines in pages
        for line in lines
        if line not in (lines[0], lines[-1])
        or not (PAGE_NUMBER.fullmatch(line.paragraph.text) or repeats[shape(line)] > max(2, len(pages) / 2))
    ]


def _join(lines: list[Printed]) -> list[Paragraph]:
    flowing = [line for line in lines if not line.paragraph.in_table]
    if len(flowing) < 2:
        return [line.paragraph for line in lines]
    left = min(line.left for line in flowing)
    right = quantiles([line.right for line in flowing], n=10, method="inclusive")[-1]
    usual_size = median(line.paragraph.look.size for line in flowing)

    def goes_on(before: Printed, line: Printed) -> bool:
        (ending, was, _), (text, look, _) = before.paragraph, line.paragraph
        if not look.size or abs(look.size - was.size) > 1:
            return False
        if look.size > usual_size + 2 and look.centred and not read_marker(text):
            return True
        indented = line.left > left + 0.7 * look.size
        closed = ending.endswith(("。", "；", "：", "？", ";", ":"))
        opens = (read_marker(text) and (indented or closed)) or (closed and (indented or "：" in text[:8]))
        is_full = before.right > max(right - 2 * look.size, FULL_FROM * before.page_width)
        return is_full and not opens

    paragraphs = [lines[0].paragraph]
    for before, line in pairwise(lines):
        if goes_on(before, line):
            paragraphs[-1] = paragraphs[-1]._replace(text=paragraphs[-1].text + line.paragraph.text)
        else:
            paragraphs.append(line.paragraph)
    return paragraphs
