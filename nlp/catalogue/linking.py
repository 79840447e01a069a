"""Links a guide's rows to the catalogue, each in the light of the rows around it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from nlp.catalogue.entries import Entry, Link
from nlp.catalogue.evidence import RowEvidence
from nlp.catalogue.rewordings import reworded_targets
from nlp.catalogue.row_link import BRACKETS, HOUSEHOLD, link_row
from nlp.catalogue.services import SERVICES
from nlp.catalogue.targets import known_names
from nlp.neural.encoder import Encoder
from nlp.starter import Starter

NEURAL_SHARE = 0.7
CLOSELY_READ_ROWS = 300
# Such as every way of moving in, of which none is the ordinary one.
WIDEST = 10


def link_entries(
    entries: Sequence[Entry], starter: Starter, encoder: Encoder | None = None
) -> list[list[Link]]:
    """A household service is looked for only in household rows, or in a category or guide of them."""

    @cache
    def quickly(text: str) -> np.ndarray:
        return starter.logits(text)[0]

    @cache
    def closely(text: str) -> np.ndarray:
        return (
            quickly(text)
            if encoder is None
            else (1 - NEURAL_SHARE) * quickly(text) + NEURAL_SHARE * encoder.run(text)[1]
        )

    named = [
        bool(HOUSEHOLD.search(e.category + BRACKETS.sub("", e.item)) or known_names().has(e.item))
        for e in entries
    ]
    sizes = Counter(entry.category for entry in entries)
    hits = Counter(entry.category for entry, hit in zip(entries, named, strict=True) if hit)
    whole_guide = 2 * sum(
        hit or bool(HOUSEHOLD.search(e.case + e.papers)) for e, hit in zip(entries, named, strict=True)
    ) >= len(entries)
    households = [
        hit or whole_guide or 2 * hits[entry.category] > sizes[entry.category]
        for entry, hit in zip(entries, named, strict=True)
    ]
    reworded = reworded_targets(
        title for entry in compress(entries, households) for title in (entry.item, entry.title)
    )
    of_items: dict[Entry, list[Link]] = {}
    links = []
    for entry, household in zip(entries, households, strict=True):
        # The encoder would take seconds over a province's thousands of other rows.
        read = closely if household and len(entries) <= CLOSELY_READ_ROWS else quickly
        item = Entry(entry.category, entry.item)
        if item not in of_items:
            row = RowEvidence(item, read, reworded.get(item.title, ()))
            of_items[item] = link_row(row, household or "公安" in entry.category)
        family = of_items[item]
        if not entry.case:
            links.append(family)
        else:
            # Under an item from another field, such as 赴台签注, 未满16周岁 is no first ID card.
            in_field = household or any(SERVICES[link.service].household for link in family)
            sure = [link.service for link in family if link.sure]
            row = RowEvidence(entry, read, reworded.get(entry.title, ()), sure)
            links.append(
                link_row(row, in_field) or [replace(link, sure=False) for link in family if link.sure]
            )
    _trust_remaining_cases(entries, links, of_items)
    return links


def _trust_remaining_cases(
    entries: Sequence[Entry], links: list[list[Link]], of_items: dict[Entry, list[Link]]
) -> None:
    """Where all cases of an item but one are special ones, that one is the item's ordinary case."""
    general = defaultdict(list)
    for place, entry in enumerate(entries):
        item = Entry(entry.category, entry.item)
        if (
            entry.case
            and links[place]
            and {link.service for link in links[place]} == {link.service for link in of_items[item]}
        ):
            general[item].append(place)
    for item, places in general.items():
        # An umbrella lists its ordinary service first.
        ordinary = of_items[item][0]
        if len(places) == 1 and len(of_items[item]) < WIDEST and ordinary.sure:
            links[places[0]] = [
                ordinary,
                *(link for link in links[places[0]] if link.service != ordinary.service),
            ]


def hint_for(links: list[Link]) -> str:
    """Plain words for a button. Only a sure link to a service or two has any."""
    if len(links) > 2 or not all(link.sure for link in links):
        return ""
    return "；".join(SERVICES[link.service].hint for link in links)
