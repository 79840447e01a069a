"""MLSRel on WebNLG*, with its learning curve. The last line scores the exported int8 model.

python -m benchmarks.webnlg [--no-gcn]

Needs the `parse` extra and a spaCy pipeline. Triples are scored as sets; no checkpoint is chosen.
"""

import argparse
import hashlib
import json
import pickle
import re
import tempfile
from pathlib import Path

from benchmarks.common import HOMES, show
from benchmarks.tuned import Clock, read_arguments, read_splits
from nlp.extraction.parsing import Parse, parse_all, parser_name
from nlp.extraction.triples.extractor import TripleExtractor
from nlp.extraction.triples.making import TripleExample, TripleTraining
from nlp.extraction.triples.table import Triple
from nlp.neural.tuning import Tuning
from nlp.tagging.scoring import set_scores

# A small encoder read many times does more in an hour than BERT read a few times.
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TUNING = Tuning(frozen_layers=0, epochs=15, learning_rate=3e-4, batch_size=24)


def cached_parses(parser: str, texts: list[str]) -> dict[str, Parse]:
    texts = sorted(set(texts))
    key = hashlib.sha256(json.dumps([parser, texts]).encode()).hexdigest()[:16]
    path = HOMES.parent / "parses" / f"{key}.pickle"
    if not path.exists():
        parses = dict(zip(texts, parse_all(parser, texts), strict=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(parses))
    return pickle.loads(path.read_bytes())


def example(record: dict, parse: Parse) -> TripleExample:
    """The data name words, not places: as in CasRel and OneRel, a word stands for its first use."""
    first = {word[0]: word.span() for word in reversed(list(re.finditer(r"\S+", record["text"])))}
    triples = [
        Triple(first[subject], relation, first[target]) for subject, relation, target in record["triples"]
    ]
    return TripleExample(record["text"], parse, triples)


def score(extractor: TripleExtractor, records: list[dict], parses: dict[str, Parse]) -> dict[str, float]:
    def found(text: str) -> list[tuple[str, str, str]]:
        triples = extractor.extract(text, parses[text])
        return [
            (text[slice(*subject)], relation, text[slice(*target)]) for subject, relation, target in triples
        ]

    return set_scores((found(record["text"]), map(tuple, record["triples"])) for record in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacy", default="en_core_web_sm", help="a pipeline's name or folder")
    parser.add_argument("--no-gcn", action="store_true")
    parser.add_argument("--points", type=int, default=5, help="on the learning curve")
    arguments, tuning = read_arguments(parser, ENCODER, TUNING)
    training, scored = read_splits("webnlg_star", "test", arguments.held_out)
    parses = cached_parses(parser_name("", arguments.spacy), [record["text"] for record in training + scored])
    clock, points = Clock(), [point / arguments.points for point in range(1, arguments.points)]
    examples = [example(record, parses[record["text"]]) for record in training]
    run = TripleTraining(arguments.encoder, examples, tuning, not arguments.no_gcn)

    def draw_curve(share: float) -> None:
        if points and share >= points[0]:
            show(
                f"Epoch {points.pop(0) * tuning.epochs:g}",
                score(run.extractor, scored, parses) | clock.read(),
            )

    run.fit(draw_curve)
    with tempfile.TemporaryDirectory() as folder:
        run.save(Path(folder))
        spent, served = clock.read(), TripleExtractor.load(Path(folder))
    show("WebNLG* " + ("held out" if arguments.held_out else "test"), score(served, scored, parses) | spent)


if __name__ == "__main__":
    main()
