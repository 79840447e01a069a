"""A snapshot's rows, linked to the catalogue."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, Self

from django.utils import timezone

import nlp
from chatbot.answering.directory import Directory, entry_of, group_by_name
from chatbot.answering.reply import Source
from chatbot.apart import run_apart
from chatbot.guides.derived import derive
from chatbot.guides.models import GuideVersion
from chatbot.guides.snapshot import Snapshot
from chatbot.training.labels import labels_for, stored_labels
from nlp.catalogue.entries import Link
from nlp.catalogue.linking import hint_for, link_entries
from nlp.catalogue.row_model import RowModel, write_row_model
from nlp.catalogue.services import SERVICES
from nlp.examples import Example
from nlp.matching.coverage import Coverage
from nlp.matching.labels import Label, label_examples


@cache
def _code_digest() -> str:
    """Links rest on rules and examples all over `nlp`, and take only seconds to find after an upgrade."""
    package = Path(nlp.__file__).parent
    sources = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".toml", ".txt"))
    return blake2b(b"".join(map(Path.read_bytes, sources))).hexdigest()


def row_model() -> RowModel:
    return RowModel.load(derive("rows", [_code_digest()], partial(run_apart, write_row_model)))


def _guessed_links(guide: GuideVersion) -> dict[tuple[str, str, str], list[Link]]:
    """By row name. One guide at a time, since what a row means depends on the rows around it."""
    groups = group_by_name(guide.rows)
    entries = list(map(entry_of, groups))

    def write(path: Path) -> None:
        found = link_entries(entries, row_model())
        path.write_text(json.dumps([[astuple(link) for link in links] for links in found]))

    # Named for the entries and not for the version, so that a changed fee or address links nothing again.
    stored = json.loads(derive("links", [entries, _code_digest()], write).read_text())
    return {
        group[0].name: [Link(*link) for link in links] for group, links in zip(groups, stored, strict=True)
    }


def links_for(snapshot: Snapshot) -> list[list[Link]]:
    """By entry: what an admin confirmed, else what was guessed."""
    guessed = {name: links for guide in snapshot.guides for name, links in _guessed_links(guide).items()}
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
