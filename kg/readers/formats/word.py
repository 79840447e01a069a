"""The tables of a docx file."""

from collections.abc import Iterator
from zipfile import ZipFile

from kg.readers.formats.word_text import Paragraphs, W, children, setting, symbol
from kg.readers.formats.xml_parts import Element, parse, switched_on
from kg.readers.grid import Grid, GridBuilder, Merge, check_extent, clean
from kg.readers.reading import Notice, excerpt
from kg.readers.spellings import guess_role


def read_word(archive: ZipFile, notices: list[Notice]) -> list[Grid]:
    paragraphs = Paragraphs(parse(archive, "word/numbering.xml"))
    builder = GridBuilder()
    grids: list[Grid] = []
    title = ""
    for body in children(parse(archive, "word/document.xml"), "body"):
        for block in _blocks(body):
            if block.tag == W + "tbl":
                grids.append(_grid(block, f"#{len(grids) + 1}", paragraphs, builder, notices))
                grids[-1].title, title = title, ""
            elif text := clean(paragraphs.text(block)):
                title = text
                notices.append(Notice("skipped_note", params={"text": excerpt(text)}))
    return grids


def _blocks(parent: Element) -> Iterator[Element]:
    for block in children(parent, "p", "tbl"):
        cells = [cell for row in children(block, "tr") for cell in children(row, "tc")]
        nests = any(cell.find(W + "tbl") is not None for cell in cells)
        # A table that only frames other tables is page layout.
        if nests and not any(guess_role("".join(cell.itertext(W + "t"))) for cell in cells):
            for cell in cells:
                yield from _blocks(cell)
        else:
            yield block


def _grid(
    table: Element, name: str, paragraphs: Paragraphs, builder: GridBuilder, notices: list[Notice]
) -> Grid:
    lines: list[list[str]] = []
    merges: list[Merge] = []
    above: dict[int, int] = {}
    for row in children(table, "tr"):
        if row.find(f"{W}trPr/{W}del") is not None:
            continue
        top, number = len(lines), len(lines) + 1
        left = max(0, int(setting(row, "trPr", "gridBefore", default="0")))
        line: list[str] = []
        for cell in children(row, "tc"):
            right = left + max(1, int(setting(cell, "tcPr", "gridSpan", default="1"))) - 1
            check_extent(name, number, right + 1, number * (right + 1))
            line += [""] * (right + 1 - len(line))
            if setting(cell, "tcPr", "vMerge", default="restart") != "restart" and left in above:
                start = merges[above[left]]
                merges[above[left]] = (start[0], left, top, start[3])
            else:
                line[left] = cell_text(cell, paragraphs)
                above[left] = len(merges)
                merges.append((top, left, top, right))
            left = right + 1
        lines.append(line)
        if any(map(switched_on, row.iterfind(f".//{W}r/{W}rPr/{W}strike"))):
            notices.append(Notice("struck_out", name, number))
        if not all(map(symbol, row.iter(W + "sym", W + "drawing", W + "pict", W + "object", W + "checkBox"))):
            notices.append(Notice("picture", name, number))
    return builder.build(name, lines, [merge for merge in merges if merge[:2] != merge[2:]])


def cell_text(cell: Element, paragraphs: Paragraphs) -> str:
    lines = []
    for block in children(cell, "p", "tbl"):
        if block.tag == W + "p":
            lines.append(paragraphs.text(block))
        for row in children(block, "tr"):
            lines.append(" | ".join(cell_text(inner, paragraphs) for inner in children(row, "tc")))
    return "\n".join(lines)
