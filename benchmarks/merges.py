"""Precision of the merges proposed for jilin.csv: python -m benchmarks.merges [--unlabelled]

It is uploaded while the other public guides are live, so that both stages propose. Up to 200 proposals
are drawn with a fixed seed. data/jilin_merges.txt holds their model-made labels, by hash.
--unlabelled prints those that lack one, without their scores. Two materials are the same if a clerk would
take one paper for both, and neither name narrows whose or which. Two rows are, if they state one case of
one service.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from hashlib import blake2b

from benchmarks.common import DATA, OWN_DATA, show
from chatbot.fusion.proposing import propose
from kg.guide import Row
from kg.readers import read_guide

LIVE = ("linyi", "beijing", "guangdong")
SEED = 0
DRAWN = 200


def rows_of(name: str) -> list[Row]:
    rows = read_guide((DATA / "guides" / f"{name}.csv").read_bytes(), "guide.csv").rows
    return [replace(row, row_id=f"{name} {place}") for place, row in enumerate(rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unlabelled", action="store_true")
    options = parser.parse_args()
    upload, live = rows_of("jilin"), [row for name in LIVE for row in rows_of(name)]
    rows = {row.row_id: row for row in upload + live}
    proposals = {
        blake2b(repr((each.kind, each.one, each.other)).encode(), digest_size=6).hexdigest(): each
        for each in propose(upload, live)
    }
    show("proposed", Counter(f"{each.kind} {each.stage}" for each in proposals.values()))
    drawn = random.Random(SEED).sample(sorted(proposals), min(DRAWN, len(proposals)))
    labels = dict(map(str.split, (OWN_DATA / "jilin_merges.txt").read_text().splitlines()))
    verdicts: dict[str, Counter[str]] = {"all": Counter(), "material": Counter(), "row": Counter()}
    for key in drawn:
        kind, _, one, other, _ = proposals[key]
        for group in "all", kind:
            verdicts[group][labels.get(key, "unlabelled")] += 1
        if options.unlabelled and key not in labels:
            sides = [(rows[i].name, rows[i].cells) for i in (one, other)] if kind == "row" else [one, other]
            print(key, *sides, sep=" | ")
    for group, counts in verdicts.items():
        if counts:
            show(group, {**counts, "precision": round(100 * counts["same"] / counts.total(), 1)})


if __name__ == "__main__":
    main()
