"""The paragraphs of a docx file, with how each looks."""

from collections.abc import Iterator
from zipfile import ZipFile

from kg.prose.document import Look, Paragraph, heading_rank, table_row
from kg.readers.formats.word import cell_text
from kg.readers.formats.word_text import Paragraphs, W, children, setting
from kg.readers.formats.xml_parts import Element, parse, switched_on
from kg.readers.reading import Notice, excerpt

MAX_STYLE_DEPTH = 10


def read_word(archive: ZipFile, notices: list[Notice]) -> Iterator[Paragraph]:
    texts = Paragraphs(parse(archive, "word/numbering.xml"))
    styles = {
        style.get(W + "styleId"): style for style in parse(archive, "word/styles.xml").iter(W + "style")
    }
    for body in children(parse(archive, "word/document.xml"), "body"):
        yield from _flow(body, texts, styles)
        if pictures := len(list(body.iter(W + "drawing"))) or len(list(body.iter(W + "pict"))):
            notices.append(Notice("prose_pictures", params={"count": pictures}))
        struck = (run for run in body.iter(W + "r") if switched_on(run.find(f"{W}rPr/{W}strike")))
        if text := "".join(text for run in struck for text in run.itertext(W + "t")):
            notices.append(Notice("prose_struck_out", params={"text": excerpt(text)}))


def _flow(parent: Element, texts: Paragraphs, styles: dict[str, Element]) -> Iterator[Paragraph]:
    for block in children(parent, "p", "tbl"):
        if block.tag == W + "p":
            yield Paragraph(texts.text(block), _look(block, styles))
        for row in children(block, "tr"):
            cells = list(children(row, "tc"))
            # A table of one column only draws a frame around prose.
            if len(cells) == 1:
                yield from _flow(cells[0], texts, styles)
            elif row.find(f"{W}trPr/{W}del") is None:
                yield from table_row([cell_text(cell, texts) for cell in cells])


def _look(paragraph: Element, styles: dict[str, Element]) -> Look:
    """A property is the longest run's, else the paragraph's, else that of its style or the style's base."""
    runs = sorted(children(paragraph, "r"), key=lambda run: -len("".join(run.itertext(W + "t"))))
    sources, name = [*runs[:1], paragraph], setting(paragraph, "pPr", "pStyle")
    while name in styles and len(sources) < MAX_STYLE_DEPTH:
        sources.append(styles[name])
        name = setting(styles[name], "basedOn")

    def first(group: str, tag: str) -> Element | None:
        found = (source.find(f"{W}{group}/{W}{tag}") for source in sources)
        return next((element for element in found if element is not None), None)

    def value(group: str, tag: str) -> str:
        found = first(group, tag)
        return "" if found is None else found.get(W + "val", "")

    level, half_points = value("pPr", "outlineLvl"), value("rPr", "sz")
    return Look(
        heading_rank(int(level) + 1) if level.isdecimal() else 0,
        int(half_points) / 2 if half_points.isdecimal() else 0,
        value("pPr", "jc") == "center",
        switched_on(first("rPr", "b")),
    )
