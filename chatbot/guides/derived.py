"""Files that are derived from the database, each named for all that went into it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from weakref import WeakValueDictionary

from chatbot import files
from chatbot.apart import run_apart
from chatbot.graphs import open_graph
from chatbot.guides.snapshot import Snapshot
from chatbot.training.labels import stored_labels
from kg.schema import GRAPH, build_graph
from kg.stores.protocol import GraphStore
from nlp.catalogue.written import catalogue_digest
from nlp.examples import Example
from nlp.starter import Starter, write_starter

# Raise it when code changes what a derived file holds; they are then built again.
FORMAT = 9

_starters: WeakValueDictionary[Path, Starter] = WeakValueDictionary()


def derive(kind: str, inputs: Sequence[object], write: Callable[[Path], object]) -> Path:
    digest = blake2b(repr([FORMAT, catalogue_digest(), *inputs]).encode(), digest_size=12).hexdigest()
    return files.derive(f"{kind}-{digest}", write)


def starter_for(labelled: Sequence[Example]) -> Starter:
    inputs = [
        (example.text, example.topics.tobytes(), example.intents, example.held_out) for example in labelled
    ]
    return _load_starter(derive("starter", inputs, lambda path: run_apart(write_starter, labelled, path)))


@lru_cache(maxsize=1)
def _load_starter(path: Path) -> Starter:
    """The last one is kept, and one that an engine still holds is not loaded a second time."""
    return _starters.get(path) or _starters.setdefault(path, Starter.load(path))


def graph_for(snapshot: Snapshot) -> GraphStore:
    labels = stored_labels(up_to=snapshot.last_label)
    questions = [(label.text, label.row_ids) for label in labels if label.row_ids]
    return open_graph(
        GRAPH,
        [FORMAT, snapshot.key, questions],
        lambda version: build_graph(version, snapshot.rows, questions),
    )
