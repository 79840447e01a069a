"""Dependency parses from LTP or spaCy. Both bring torch with them, so a web process parses in a child."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import accumulate
from multiprocessing import get_context
from typing import Any, NamedTuple

from nlp.phrasing.roles import follow_parent, load_ltp

LTP_BATCH = 16
ROOT = -1

log = logging.getLogger(__name__)


class Arc(NamedTuple):
    """Words are named by the place of their first character."""

    word: int
    head: int
    label: str


class Parse(NamedTuple):
    syntactic: Sequence[Arc] = ()
    # Only LTP gives these.
    semantic: Sequence[Arc] = ()


Parser = Callable[[str], Parse]


class ParserUnavailableError(Exception):
    pass


def parser_name(ltp_model: str, spacy_model: str) -> str:
    """LTP where an office has it, then spaCy. With neither, a text's graph is the order of its words."""
    return f"ltp:{ltp_model}" if ltp_model else f"spacy:{spacy_model}" if spacy_model else ""


def parse_all(parser: str, texts: Sequence[str]) -> list[Parse]:
    if not parser:
        return [Parse() for _ in texts]
    library, _, model = parser.partition(":")
    try:
        loaded = load_ltp(model) if library == "ltp" else _load_spacy(model)
    except Exception as error:  # a missing package, folder or download: they share no base class
        raise ParserUnavailableError(f"cannot load the parser {parser}: {error}") from error
    return list((_by_ltp if library == "ltp" else _by_spacy)(loaded, texts))


@contextmanager
def parser_in_child(parser: str) -> Iterator[Parser]:
    """The child starts at the first parse. If the parser has gone since training, word order stands in."""
    with ProcessPoolExecutor(1, get_context("spawn"), follow_parent) as child:

        def parse(text: str) -> Parse:
            nonlocal parser
            try:
                return child.submit(parse_all, parser, [text]).result()[0] if parser else Parse()
            except (ParserUnavailableError, BrokenExecutor) as error:
                log.error("Prose is read without its parses: %s", error)
                parser = ""
                return Parse()

        yield parse


@cache
def _load_spacy(model: str) -> Any:
    import spacy

    return spacy.load(model, exclude=["tagger", "attribute_ruler", "lemmatizer", "ner"])


def _by_spacy(pipeline: Any, texts: Sequence[str]) -> Iterator[Parse]:
    for document in pipeline.pipe(texts):
        yield Parse([Arc(w.idx, ROOT if w.head == w else w.head.idx, w.dep_) for w in document])


def _by_ltp(ltp: Any, texts: Sequence[str]) -> Iterator[Parse]:
    for first in range(0, len(texts), LTP_BATCH):
        # LTP loses its place at a character that has no token, such as a space.
        batch = [
            "".join(c if c.isprintable() and c != " " else "，" for c in t)
            for t in texts[first : first + LTP_BATCH]
        ]
        parsed = ltp.pipeline(batch, tasks=["cws", "dep", "sdp"])
        for words, *trees in zip(parsed.cws, parsed.dep, parsed.sdp, strict=True):
            # It numbers words from 1.
            starts = [ROOT, *accumulate(map(len, words), initial=0)]
            yield Parse(
                *(
                    [
                        Arc(starts[number], starts[head], label)
                        for number, (head, label) in enumerate(zip(t["head"], t["label"], strict=True), 1)
                    ]
                    for t in trees
                )
            )
