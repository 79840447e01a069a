"""Inputs of any size, from the public data. No two copies are alike, so nothing is done once and reused."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

import docx

from benchmarks.common import DATA
from kg.guide import SECTIONS, Row
from kg.readers import read_guide

PLACES = ["", "广州", "深圳", "珠海", "汕头", "佛山", "韶关", "湛江", "肇庆", "江门"]
PAGE_CHARACTERS = 900


def guide_rows(count: int) -> list[Row]:
    """Linyi's guide where it has enough, else Guangdong's, and then copies of that for its cities."""
    file = DATA / "guides" / ("linyi.csv" if count <= 48 else "guangdong.csv")
    rows = read_guide(file.read_bytes(), file.name).rows
    return [
        replace(row, item=place + row.item, cells={key: place + text for key, text in row.cells.items()})
        for place in PLACES[: -(-count // len(rows))]
        for row in rows
    ][:count]


def with_changed_cell(rows: list[Row], section: str) -> list[Row]:
    return [replace(rows[0], cells=rows[0].cells | {section: "以窗口公告为准"}), *rows[1:]]


def records(kind: str, count: int) -> list[dict[str, Any]]:
    """`kind` is questions or letters."""
    lines = list(map(json.loads, (DATA / kind / "train.jsonl").read_bytes().splitlines()))
    return [
        line | {"text": place + line["text"]} for place in PLACES[: -(-count // len(lines))] for line in lines
    ][:count]


def json_lines(lines: list[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def notice(pages: int) -> bytes:
    """A Word file that gives Guangdong's rows as numbered prose."""
    document, room = docx.Document(), pages * PAGE_CHARACTERS
    for paragraph in _paragraphs():
        if (room := room - len(paragraph)) < 0:
            break
        document.add_paragraph(paragraph)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _paragraphs() -> Iterator[str]:
    yield "政务服务办事须知"
    for number, row in enumerate(cycle(guide_rows(2262)), 1):
        yield f"{number}、{row.item}"
        for key, text in row.cells.items():
            yield from f"{SECTIONS.get(key, key)}：{text}".splitlines()
