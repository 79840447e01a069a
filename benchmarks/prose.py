"""Beijing's regulation against its table, a summary of the other originals, and the time for 50 pages.

python -m benchmarks.prose [--home FOLDER] [--timing]

Without --home the home is new: no guide, no training and no download.
"""

import argparse
import csv
import io
import tempfile
from difflib import SequenceMatcher
from pathlib import Path
from time import perf_counter

import pypdfium2

from benchmarks.common import DATA, show, wenban
from kg.guide import SECTIONS
from kg.prose.formats import read_document
from kg.prose.notes import notes_of, question_of
from kg.readers import read_guide

ORIGINALS = DATA / "guides" / "originals"
PAGES = 50
# As an official document is set: 22 lines of 28.
PAGE_CHARACTERS = 616
# Shorter matches between two Chinese texts are chance.
LEAST_MATCH = 4


def rows_of(home: Path, file: Path) -> list:
    return read_guide(wenban(home, "extract", file), "rows.csv").rows


def matching(one: str, other: str) -> int:
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size >= LEAST_MATCH)


def beijing(home: Path) -> None:
    true = read_guide((DATA / "guides" / "beijing.csv").read_bytes(), "beijing.csv").rows
    rows = rows_of(home, ORIGINALS / "beijing_hukou_shenpi.docx")
    found = {row.title: row for row in rows}
    right = wanted = given = 0
    for row in true:
        for key in SECTIONS:
            one, other = (
                "".join(its.cells.get(key, "").split()) if its else "" for its in (row, found.get(row.title))
            )
            right, wanted, given = right + matching(one, other), wanted + len(one), given + len(other)
    figures = {
        "rows": len(rows),
        "items": f"{sum(row.title in found for row in true)}/{len(true)}",
        "in_right_column": round(100 * right / wanted, 1),
        "of_extracted_in_table": round(100 * right / given, 1),
        "questions": len({question_of(note) for row in rows for note in notes_of(row)} - {""}),
    }
    show("Beijing", figures)


def others(home: Path) -> None:
    for file in sorted(ORIGINALS.iterdir()):
        if file.suffix in (".docx", ".pdf", ".html") and not file.name.startswith("beijing"):
            rows = rows_of(home, file)
            show(file.name, {"rows": len(rows), "cells": sum(len(row.cells) for row in rows)})


def timing(home: Path, folder: Path) -> None:
    """The whole command, start-up included."""
    source, long = pypdfium2.PdfDocument(ORIGINALS / "dongguan_rencai_ruhu.pdf"), pypdfium2.PdfDocument.new()
    long.import_pages(source, [1 + page % (len(source) - 2) for page in range(PAGES)])
    long.save(folder / "long.pdf")
    text = read_document((ORIGINALS / "beijing_hukou_shenpi.docx").read_bytes(), "").text + "\n"
    (folder / "long.txt").write_text((text * PAGES)[: PAGES * PAGE_CHARACTERS], "utf-8")
    for name in ("long.pdf", "long.txt"):
        start = perf_counter()
        rows = len(list(csv.DictReader(io.StringIO(wenban(home, "extract", folder / name).decode()))))
        show(f"{PAGES} pages, {name}", {"seconds": round(perf_counter() - start, 1), "rows": rows})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="one in which `wenban train extraction` has run")
    parser.add_argument("--timing", action="store_true", help="only the time for 50 pages")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = arguments.home or Path(scratch) / "home"
        wenban(home, "export_guide")
        if not arguments.timing:
            beijing(home)
            others(home)
        timing(home, Path(scratch))


if __name__ == "__main__":
    main()
