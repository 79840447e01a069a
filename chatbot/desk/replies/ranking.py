"""Keeps the retriever's index in step with a table, by reading only the rows that changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock

from chatbot.server.repeating import repeat
from chatbot.training.jobs import COMMENTS
from chatbot.training.served import Served
from nlp.comments.index import CommentIndex, Entry, Found
from nlp.comments.retriever import Retriever

# How long a server may lag behind a change, besides the time that indexing it takes.
WATCH_SECONDS = 1.0
# Rows in one query: SQLite limits the number of parameters.
READ_BATCH = 900
# Below this confidence a suggestion shares little more than common words with the question.
SUGGEST_FROM = 0.1

RETRIEVER = Served(COMMENTS, Retriever)


@dataclass(frozen=True)
class Indexed:
    stamp: object = None
    # Which version of each row the index holds, and so which text its offsets refer to.
    revisions: Mapping[int, int] = field(default_factory=dict)
    index: CommentIndex | None = None

    def search(self, question: str, limit: int) -> list[Found]:
        return self.index.search(question, limit) if self.index else []

    def suggest(self, question: str, limit: int) -> list[Found]:
        found = self.index.suggest(question, limit) if self.index else []
        return [each for each in found if each.confidence >= SUGGEST_FROM]


class Ranking:
    def __init__(
        self,
        stamp: Callable[[], object],
        revisions: Callable[[], Mapping[int, int]],
        entries: Callable[[Sequence[int]], Iterable[Entry]],
    ) -> None:
        """`stamp` is cheap, and differs whenever `revisions` may. `entries` reads the rows with some keys."""
        self._stamp, self._revisions, self._entries = stamp, revisions, entries
        self._held, self._refreshing, self._watched = Indexed(), Lock(), False

    def current(self) -> Indexed:
        """Once watched, this neither waits nor queries. Until then, as in a command, it catches up first."""
        if not self._watched:
            self.refresh()
        return self._held

    def watch(self) -> None:
        self._watched = True
        repeat("Indexing published replies", self.refresh, WATCH_SECONDS)

    def refresh(self) -> None:
        with self._refreshing:
            held, stamp, retriever = self._held, self._stamp(), RETRIEVER.current()
            # A model has vectors of its own. The old index serves until the new one is whole.
            if held.index and held.index.retriever is not retriever:
                held = Indexed()
            if stamp == held.stamp:
                return
            revisions = self._revisions()
            new = [key for key, revision in revisions.items() if held.revisions.get(key) != revision]
            gone = [key for key, revision in held.revisions.items() if revisions.get(key) != revision]
            entries = [
                entry
                for start in range(0, len(new), READ_BATCH)
                for entry in self._entries(new[start : start + READ_BATCH])
            ]
            if (index := held.index) is None:
                index = CommentIndex.build(entries, retriever) if entries else None
            elif new or gone:
                index = index.changed(add=entries, remove=gone)
            self._held = Indexed(stamp, revisions, index)
