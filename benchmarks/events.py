"""Trigger and role F1 on a held-out fifth of the CEC documents: `python -m benchmarks.events [FOLDER]`."""

import os
import sys
import tempfile
from pathlib import Path
from time import process_time

from benchmarks.common import DATA, show
from nlp.events.cec import hold_out_a_fifth, read_cec
from nlp.events.extractor import Extractor
from nlp.events.making import make_extractor
from nlp.events.scoring import score_events

ENCODER = os.environ.get("WENBAN_ENCODER", "google-bert/bert-base-chinese")


def main(folder: Path) -> None:
    documents = hold_out_a_fifth(read_cec((DATA / "extraction" / "cec.jsonl").read_bytes()))
    trained, held_out = ([each for document in part for each in document.sentences] for part in documents)
    start = process_time()
    make_extractor(trained, ENCODER, folder)
    show("Training", {"documents": len(documents[0]), "cpu_seconds": round(process_time() - start)})
    for name, scores in score_events(Extractor(folder), held_out).items():
        show(f"{name}, {len(documents[1])} held-out documents", scores)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
