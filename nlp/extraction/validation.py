"""Scores trained models on prose composed of rows that they have not seen."""

from collections.abc import Sequence
from zlib import crc32

from nlp.extraction.composing import Composer, TableRow
from nlp.extraction.parsing import parse_all
from nlp.extraction.trained import TrainedModels
from nlp.tagging.scoring import set_scores

PASSAGES = 200
HELD_OUT_ONE_IN = 6


def is_held_out(row: TableRow) -> bool:
    """By name, so that an earlier model has not seen the row either."""
    return crc32(row.name.encode()) % HELD_OUT_ONE_IN == 0


def score(models: TrainedModels, rows: Sequence[TableRow]) -> dict[str, float]:
    """F1 of exact spans, of MLSRel's triples, and of the links to cases that all three models make."""
    passages = Composer(rows, seed=1).passages(PASSAGES)
    parses = parse_all(models.parser, [passage.text for passage in passages])
    spans, triples, links = [], [], []
    for passage, parse in zip(passages, parses, strict=True):
        tagged = models.tagger.tag(passage.text)
        spans.append((tagged, passage.spans))
        triples.append((models.extractor.extract(passage.text, parse), passage.triples))
        links.append((models.links(passage.text, tagged, {passage.text: parse}.__getitem__), passage.triples))
    return {
        "spans": set_scores(spans)["f1"],
        "triples": set_scores(triples)["f1"],
        "links": set_scores(links)["f1"],
    }
