"""From a snapshot to an engine."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from django.conf import settings
from django.db import connection

from chatbot import progress
from chatbot.answering.engine import STARTER, Engine
from chatbot.answering.turn import Knowledge
from chatbot.guides.derived import graph_for, starter_for
from chatbot.guides.encoding import encode_with, encoder_for
from chatbot.guides.linking import LinkedRows
from chatbot.guides.snapshot import Snapshot
from chatbot.training.labels import labels_for, stored_labels
from chatbot.training.models import LabelledQuestion
from nlp.examples import Example
from nlp.matching.matcher import Matcher
from nlp.matching.reading import Reader
from nlp.phrasing.choice import phraser
from nlp.starter import Starter


def with_labels(engine: Engine, snapshot: Snapshot, stored: Sequence[LabelledQuestion]) -> Engine:
    """The overlay: a label counts at once, before any model has learnt it."""
    if (knowledge := engine.knowledge) is None:
        return engine
    labels = labels_for(snapshot, stored, knowledge.directory)
    matcher = knowledge.matcher.with_labels(labels, knowledge.reader.starter)
    return replace(engine, knowledge=replace(knowledge, matcher=matcher))


def _starter_in_thread(examples: Sequence[Example]) -> Starter:
    try:
        return starter_for(examples)
    finally:
        # On PostgreSQL, its lock opened one.
        connection.close()


def build_engine(snapshot: Snapshot) -> Engine:
    if not snapshot.rows:
        return Engine(release=snapshot.release)
    encoder = encoder_for(snapshot.model) if snapshot.model else None
    progress.report("links")
    links, directory, labels = linked = LinkedRows.of(snapshot)

    progress.report("graph")
    graph = graph_for(snapshot)

    progress.report("starter")
    # Much of a fit runs on one core, and encoding takes the rest meanwhile.
    with ThreadPoolExecutor(1) as beside:
        starter = beside.submit(_starter_in_thread, linked.examples())
        texts = [entry.title for entry in directory.entries] + [label.text for label in labels]
        encode = encode_with(snapshot.model, texts) if snapshot.model else None
    reader = Reader(starter.result(), encoder)

    matcher = Matcher(directory.entries, links, encode)
    knowledge = Knowledge(directory, graph, reader, matcher, phraser(settings.LTP_MODEL, directory.entries))
    engine = Engine(knowledge, snapshot.release, str(snapshot.model or STARTER), snapshot.sample)
    return with_labels(engine, snapshot, stored_labels())
