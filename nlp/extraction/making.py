"""From guide tables to the files of `TrainedModels`."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlp.extraction.composing import CASE, Composed, Composer, TableRow
from nlp.extraction.parsing import parse_all
from nlp.extraction.relations.classifier import NO_RELATION, Pair
from nlp.extraction.relations.making import make_classifier
from nlp.extraction.trained import RELATIONS, SPANS, TRIPLES, pair_of
from nlp.extraction.triples.making import TripleExample, TripleTraining
from nlp.neural.folder import write_settings
from nlp.neural.tuning import Tuning
from nlp.progress import part_of
from nlp.tagging.making import make_tagger
from nlp.tagging.spans import Tagged

TUNING = Tuning(layers=3, frozen_layers=1, epochs=1, learning_rate=2e-4, dropout=0, batch_size=8)


@dataclass(frozen=True)
class Recipe:
    # For each model. Passages cost nothing to compose, so none is read twice.
    passages: int = 2400
    tuning: Tuning = TUNING


def make_models(
    encoder_name: str,
    parser: str,
    rows: Sequence[TableRow],
    recipe: Recipe,
    folder: Path,
    progress: Callable[[float], object],
) -> None:
    composer, tuning = Composer(rows), recipe.tuning
    for name in (SPANS, RELATIONS, TRIPLES):
        (folder / name).mkdir()
    with_cases = [passage for passage in composer.passages(2 * recipe.passages) if passage.triples]
    with_cases = with_cases[: recipe.passages]
    parses = parse_all(parser, [passage.text for passage in with_cases])

    tagged = [Tagged(passage.text, passage.spans) for passage in composer.passages(recipe.passages)]
    make_tagger(encoder_name, tagged, tuning, folder / SPANS, part_of(progress, 0, 1 / 3))

    pairs = [pair for passage in with_cases for pair in _pairs(passage)]
    pairs = random.Random(0).sample(pairs, min(len(pairs), recipe.passages))
    make_classifier(encoder_name, pairs, tuning, folder / RELATIONS, part_of(progress, 1 / 3, 2 / 3))

    examples = [TripleExample(p.text, parse, p.triples) for p, parse in zip(with_cases, parses, strict=True)]
    training = TripleTraining(encoder_name, examples, tuning)
    training.fit(part_of(progress, 2 / 3, 1))
    training.save(folder / TRIPLES)
    write_settings(folder, {"parser": parser})


def _pairs(passage: Composed) -> Iterator[tuple[Pair, str]]:
    true = {(subject, target): relation for subject, relation, target in passage.triples}
    for case in (span[:2] for span in passage.spans if span.kind == CASE):
        for target in (span[:2] for span in passage.spans if span.kind != CASE):
            yield pair_of(passage.text, case, target), true.get((case, target), NO_RELATION)
