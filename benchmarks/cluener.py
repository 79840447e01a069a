"""The entity tagger (encoder, BiLSTM, CRF) on CLUENER: exact spans, scored with the exported int8 model.

python -m benchmarks.cluener
"""

import argparse
import tempfile
from pathlib import Path

from tqdm import tqdm

from benchmarks.common import show
from benchmarks.tuned import Clock, read_arguments, read_splits
from nlp.neural.tuning import Tuning
from nlp.tagging.making import make_tagger
from nlp.tagging.scoring import set_scores
from nlp.tagging.spans import Span, Tagged
from nlp.tagging.tagger import Tagger


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    arguments, tuning = read_arguments(parser, "google-bert/bert-base-chinese", Tuning())
    training, scored = (
        [Tagged(record["text"], [Span(*entity) for entity in record["entities"]]) for record in records]
        for records in read_splits("cluener", "dev", arguments.held_out)
    )
    clock = Clock()
    with tempfile.TemporaryDirectory() as folder, tqdm(total=1000, mininterval=30) as bar:
        make_tagger(
            arguments.encoder,
            training,
            tuning,
            Path(folder),
            lambda share: bar.update(int(1000 * share) - bar.n),
        )
        spent, tagger = clock.read(), Tagger(Path(folder))
    pairs = [(tagger.tag(text), spans) for text, spans in scored]
    for kind in tagger.kinds:
        show(
            kind, set_scores(tuple([s for s in spans if s.kind == kind] for spans in pair) for pair in pairs)
        )
    show("CLUENER " + ("held out" if arguments.held_out else "dev"), set_scores(pairs) | spent)


if __name__ == "__main__":
    main()
