"""Labelled events in the JSON-lines form of the Chinese Emergency Corpus: one document a line."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from nlp.events.event import Event, Sentence
from nlp.json_lines import read_json_lines, text_field
from nlp.tagging.spans import Span

LONGEST_NAME = 300
LONGEST_SENTENCE = 500


class EventFileError(ValueError):
    pass


class Document(NamedTuple):
    id: str
    title: str
    category: str
    sentences: list[Sentence]


def read_cec(data: bytes) -> list[Document]:
    return read_json_lines(data, document_of, kind="documents", fault=EventFileError)


def hold_out_a_fifth(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and those held out. The ids alone decide."""
    ordered = sorted(documents, key=lambda document: zlib.crc32(document.id.encode()))
    return ordered[len(ordered) // 5 :], ordered[: len(ordered) // 5]


def document_of(line: int, fields: dict[str, Any]) -> Document:
    name, title, category = (
        text_field(fields, key, LONGEST_NAME, required=False) for key in ("id", "title", "category")
    )
    texts, events = fields.get("sentences"), fields.get("events")
    if not isinstance(texts, list) or not isinstance(events, list):
        raise ValueError('"sentences" and "events" must be lists')
    for text in texts:
        text_field({"sentence": text}, "sentence", LONGEST_SENTENCE, required=not isinstance(text, str))
    found: dict[int, list[Event]] = {place: [] for place in range(len(texts))}
    try:
        for event in events:
            its, length = found[event["sentence"]], len(texts[event["sentence"]])
            trigger = _span(event["trigger"]["span"], text_field(event, "type", LONGEST_NAME), length)
            arguments = (
                _span(argument["span"], text_field(argument, "role", LONGEST_NAME), length)
                for argument in event["arguments"]
            )
            arguments_found = tuple(span for span in arguments if span)
            if trigger:
                its.append(Event(trigger, arguments_found))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError('an event needs a "sentence", a "type", a "trigger" and "arguments"') from error
    sentences = [Sentence(text, found[place]) for place, text in enumerate(texts) if text]
    return Document(name or str(line), title, category, sentences)


def _span(ends: Any, kind: str, length: int) -> Span | None:
    """None for an empty one, by which the corpus marks what a sentence leaves unsaid."""
    if [type(end) for end in ends] != [int, int] or not 0 <= ends[0] <= ends[1] <= length:
        raise ValueError(f"the span {str(ends)[:40]} is not within its sentence")
    return Span(ends[0], ends[1], kind) if ends[0] < ends[1] else None
