"""The catalogue's model-written guides, which teach what a row is about.

`rows/*.tsv` holds fictional offices' rows with their model-labelled services. A `~` after a service says that
the row is for only some of those who ask about it, such as this year's graduates. They were written with no
sight of any real guide or question.
"""

import csv
from dataclasses import dataclass

from nlp.catalogue.entries import Entry
from nlp.catalogue.services import SERVICES, UMBRELLAS
from nlp.catalogue.written import FOLDER


@dataclass(frozen=True, slots=True)
class WrittenRow:
    guide: str
    entry: Entry
    # Each service, and whether the row is for all who ask about it.
    services: dict[str, bool]


def written_rows() -> list[WrittenRow]:
    return [
        WrittenRow(guide, Entry(category, item, case, papers, conditions), _services(labels))
        for file in sorted(FOLDER.glob("rows/*.tsv"))
        for guide, category, item, case, conditions, papers, labels in csv.reader(
            file.read_text("utf-8").splitlines()[1:], delimiter="\t"
        )
    ]


def _services(labels: str) -> dict[str, bool]:
    return {label.removesuffix("~"): not label.endswith("~") for label in labels.split()}


def official_rows() -> list[WrittenRow]:
    """The catalogue's names, as rows of no guide."""
    named = [(service.names, [key]) for key, service in SERVICES.items()]
    named += [(umbrella.names, umbrella.services) for umbrella in UMBRELLAS]
    return [
        WrittenRow("", Entry("", name), dict.fromkeys(keys, True)) for names, keys in named for name in names
    ]
