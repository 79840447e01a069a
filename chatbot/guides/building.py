"""From a snapshot to an engine. Each derived file is named for all that went into it."""

import errno
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils import timezone

from chatbot import files
from chatbot.answering.directory import Directory, entry_of, group_by_name
from chatbot.answering.engine import STARTER, Engine
from chatbot.answering.reply import Source
from chatbot.answering.turn import Knowledge
from chatbot.graphs import open_graph
from chatbot.guides.models import GuideVersion
from chatbot.guides.snapshot import Snapshot
from chatbot.training.labels import labels_for, stored_labels
from chatbot.training.model_store import model_folder
from chatbot.training.models import ModelVersion
from kg.schema import GRAPH, build_graph
from kg.stores.protocol import GraphStore
from nlp.catalogue.entries import Link
from nlp.catalogue.linking import hint_for, link_entries
from nlp.catalogue.services import SERVICES
from nlp.catalogue.written import catalogue_digest
from nlp.examples import Example, catalogue_examples
from nlp.matching.coverage import Coverage
from nlp.matching.labels import Label, label_examples
from nlp.matching.matcher import Encode, Matcher
from nlp.matching.reading import Reader, check_encoder
from nlp.matching.vectors import VectorCache
from nlp.neural.encoder import Encoder
from nlp.neural.folder import MODEL_FILE
from nlp.neural.runtime import PACKING, SharedRuntime, pack
from nlp.phrasing.choice import phraser
from nlp.starter import Starter, StarterFitter

# Raise it when code changes what a derived file holds; they are then built again.
FORMAT = 6

Progress = Callable[[str], object]

_encoders: WeakValueDictionary[object, Encoder] = WeakValueDictionary()


class UnusableModelError(Exception):
    pass


def _derive(kind: str, inputs: Sequence[object], write: Callable[[Path], object]) -> Path:
    digest = blake2b(repr([FORMAT, catalogue_digest(), *inputs]).encode(), digest_size=12).hexdigest()
    return files.derive(f"{kind}-{digest}", write)


_load_starter = lru_cache(maxsize=1)(Starter.load)


def starter_for(labelled: Sequence[Example]) -> Starter:
    inputs = [
        (example.text, example.topics.tobytes(), example.intents, example.held_out) for example in labelled
    ]
    return _load_starter(
        _derive(
            "starter",
            inputs,
            lambda path: StarterFitter([*catalogue_examples(), *labelled]).final().save(path),
        )
    )


def _guessed_links(guide: GuideVersion, model: ModelVersion | None) -> dict[tuple[str, str, str], list[Link]]:
    """By row name. One guide at a time, since what a row means depends on the rows around it."""
    groups = group_by_name(guide.rows)
    try:
        encoder = encoder_for(model) if model else None
    except UnusableModelError:
        encoder = None

    def write(path: Path) -> None:
        found = link_entries([entry_of(group) for group in groups], starter_for([]), encoder)
        path.write_text(json.dumps([[astuple(link) for link in links] for links in found]))

    stored = json.loads(_derive("links", [guide.id, encoder and model and model.folder], write).read_text())
    return {
        group[0].name: [Link(*link) for link in links] for group, links in zip(groups, stored, strict=True)
    }


def links_for(snapshot: Snapshot) -> list[list[Link]]:
    """By entry: what an admin confirmed, else what the name matcher finds."""
    guessed = {
        name: links
        for guide in snapshot.guides
        for name, links in _guessed_links(guide, snapshot.model).items()
    }
    confirmed = {row_id: keys for guide in snapshot.guides for row_id, keys in guide.confirmed_links.items()}
    links = []
    for group in group_by_name(snapshot.rows):
        keys = next((confirmed[row.row_id] for row in group if row.row_id in confirmed), None)
        if keys is None:
            links.append(guessed[group[0].name])
        else:
            links.append([Link(key, breadth=len(keys)) for key in keys if key in SERVICES])
    return links


def directory_for(snapshot: Snapshot, links: Sequence[list[Link]]) -> Directory:
    hints, sources = {}, {}
    for group, its_links in zip(group_by_name(snapshot.rows), links, strict=True):
        hints.update(dict.fromkeys((row.row_id for row in group), hint_for(its_links)))
    for guide in snapshot.guides:
        source = Source(guide.name, timezone.localdate(guide.created_at).isoformat(), guide.sample)
        sources.update(dict.fromkeys((row.row_id for row in guide.rows), source))
        hints.update(guide.confirmed_hints)
    return Directory(snapshot.rows, hints, sources)


class LinkedRows(NamedTuple):
    """A snapshot's rows with their links, and the labels that its starter and model learn."""

    links: list[list[Link]]
    directory: Directory
    labels: list[Label]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        links = links_for(snapshot)
        directory = directory_for(snapshot, links)
        return cls(
            links, directory, labels_for(snapshot, stored_labels(up_to=snapshot.last_label), directory)
        )

    def examples(self) -> list[Example]:
        return label_examples(self.labels, self.directory.entries, Coverage(self.links))


def encoder_for(model: ModelVersion) -> Encoder:
    """Releases share a model's one session, so that a publish does not double the memory."""
    if (encoder := _encoders.get(model.folder)) is None:
        try:
            folder = model_folder(model)
            packed = files.derive_for_host(folder / MODEL_FILE, PACKING, partial(pack, folder / MODEL_FILE))
            encoder = _encoders[model.folder] = check_encoder(Encoder(folder, SharedRuntime(packed)))
        except Exception as error:  # ONNX Runtime's errors share no base class
            if files.is_passing_fault(error):
                raise
            if files.is_disk_full(error):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            raise UnusableModelError(str(error)) from error
    return encoder


def _encode_with(model: ModelVersion, texts: list[str]) -> Encode:
    """The vectors of `texts` are kept in a file. Others are encoded when first asked for."""
    encoder = encoder_for(model)
    latest = settings.HOME / "cache" / f"vectors-{model.folder}"

    def write(path: Path) -> None:
        known = VectorCache.load(latest) if latest.exists() else VectorCache()
        known.encode(texts, encoder)
        known.save(path)
        latest.unlink(missing_ok=True)
        latest.hardlink_to(path)

    return partial(VectorCache.load(_derive("vectors", [model.folder, texts], write)).encode, encoder=encoder)


def graph_for(snapshot: Snapshot) -> GraphStore:
    labels = stored_labels(up_to=snapshot.last_label)
    questions = [(label.text, label.row_ids) for label in labels if label.row_ids]
    return open_graph(
        GRAPH,
        [FORMAT, snapshot.key, questions],
        lambda version: build_graph(version, snapshot.rows, questions),
    )


def with_current_labels(engine: Engine, snapshot: Snapshot) -> Engine:
    """The overlay: a label counts at once, before any model has learnt it."""
    if (knowledge := engine.knowledge) is None:
        return engine
    labels = labels_for(snapshot, stored_labels(), knowledge.directory)
    matcher = knowledge.matcher.with_labels(labels, knowledge.reader.starter)
    return replace(engine, knowledge=replace(knowledge, matcher=matcher))


def build_engine(snapshot: Snapshot, progress: Progress = str) -> Engine:
    """`progress` hears the name of each stage: links, graph, starter, vectors."""
    if not snapshot.rows:
        return Engine(release=snapshot.release)
    # Held from here on: linking uses it too, and the cache drops a session that nobody holds.
    encoder = encoder_for(snapshot.model) if snapshot.model else None
    progress("links")
    links, directory, labels = linked = LinkedRows.of(snapshot)

    progress("graph")
    graph = graph_for(snapshot)

    progress("starter")
    reader = Reader(starter_for(linked.examples()), encoder)
    encode = None
    if snapshot.model:
        progress("vectors")
        texts = [entry.title for entry in directory.entries] + [label.text for label in labels]
        encode = _encode_with(snapshot.model, texts)

    matcher = Matcher(directory.entries, links, encode)
    knowledge = Knowledge(directory, graph, reader, matcher, phraser(settings.LTP_MODEL, directory.entries))
    engine = Engine(knowledge, snapshot.release, str(snapshot.model or STARTER), snapshot.sample)
    return with_current_labels(engine, snapshot)
