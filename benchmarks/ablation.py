"""What each part earns: python -m benchmarks.ablation

Linyi with no labels, so that all 1,000 training questions are unseen. Parts that act while answering are
taken from the default model. Parts of training need a run each, and are taken from a much smaller one.
"""

import tempfile
from copy import copy
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from benchmarks.common import DATA, enter, questions, show, trained_home
from kg.readers import read_guide
from nlp.matching.matcher import Matcher
from nlp.matching.vectors import VectorCache
from nlp.neural.encoder import Encoder

SMALL = {"layers": 2, "frozen_layers": 0, "epochs": 1.2, "learning_rate": 2e-4}
RETRAINED = {
    "small": {},
    "small, plain head for RBMA": {"rbma": False},
    "small, no augmentation": {"augment": False},
    "small, fp32 for int8": {"int8": False},
}


def report(name: str, engine, **changes) -> None:
    from chatbot.training.evaluation import evaluate

    changed = replace(engine, knowledge=replace(engine.knowledge, **changes))
    for file in ("train", "linyi_questions"):
        result = evaluate(changed, questions(file), date.today())
        show(f"{name}: {file}", {key: result[key] for key in ("handled", "wrong", "direct", "intent")})


def without_starter(reader):
    """The neural model takes the starter's weight too, so that confidence stays about the same."""
    encoder = copy(reader.encoder)
    encoder.settings = encoder.settings | {
        head: [[0, neural + starter / 2] for starter, neural in encoder.settings[head]]
        for head in ("topic_weights", "intent_weights")
    }
    return replace(reader, encoder=encoder)


def main() -> None:
    enter(trained_home("first_day"))
    from django.conf import settings

    from benchmarks.other_guides import snapshot_of
    from chatbot.guides.building import build_engine
    from chatbot.guides.linking import links_for
    from nlp.examples import catalogue_examples
    from nlp.understanding.fitting import Recipe
    from nlp.understanding.making import make_model
    from nlp.understanding.validation import Validation

    snapshot = snapshot_of(read_guide((DATA / "guides" / "linyi.csv").read_bytes(), "linyi.csv").rows)
    engine = build_engine(snapshot)
    reader, matcher_with = (
        engine.knowledge.reader,
        partial(Matcher, engine.directory.entries, links_for(snapshot)),
    )
    report("default", engine)
    report("no phrasing", engine, phrase=lambda text: "")
    report("no starter", engine, reader=without_starter(reader))
    report("no CoSENT vectors", engine, matcher=matcher_with())
    report("no neural model", engine, reader=replace(reader, encoder=None), matcher=matcher_with())

    validation = Validation(examples := catalogue_examples())
    for name, changes in RETRAINED.items():
        with tempfile.TemporaryDirectory() as folder:
            make_model(settings.ENCODER, examples, validation, Recipe(**SMALL, **changes), Path(folder), str)
            encoder = Encoder(Path(folder))
        matcher = matcher_with(partial(VectorCache().encode, encoder=encoder))
        report(name, engine, reader=replace(reader, encoder=encoder), matcher=matcher)


if __name__ == "__main__":
    main()
