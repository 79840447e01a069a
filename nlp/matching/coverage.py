"""Which of a guide's entries answer each catalogue topic."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlp.catalogue.entries import Link
from nlp.catalogue.services import SERVICES, TOPIC_PLACE, TOPICS

# The chance that an entry answers a topic's question. All but SURE lead to buttons, never to an answer.
SURE = 1.0
DOUBTFUL = 0.7
CHOICE = 0.6
# How far the wording decides among entries of one service, and the order among a service's choices.
WORDING_SHARPNESS = 14.0
CHOICE_DECAY = 0.35
TWIN_RANK = 2
# The ranks that a link loses for each unit of its chance's logarithm, and for being doubtful.
LINK_RANK = 8
DOUBTFUL_RANK = 2
# A topic gains where the question uses the very words of its entry.
NAMED_BOOST = 4.0
NAMED_FROM = 0.1


@dataclass(frozen=True, slots=True)
class Served:
    entry: int
    chance: float
    rank: float = 0
    breadth: int = 1


def _rank(link: Link) -> float:
    return -LINK_RANK * math.log(link.chance) + (0 if link.sure else DOUBTFUL_RANK)


def _own_entries(links: Sequence[Sequence[Link]]) -> dict[str, list[Served]]:
    """A service's narrowest sure entries, and doubtful ones that are at least as narrow."""
    linked: dict[str, list[tuple[int, Link]]] = defaultdict(list)
    for entry, its_links in enumerate(links):
        for link in its_links:
            linked[link.service].append((entry, link))
    own = {}
    for service, pairs in linked.items():
        narrowest = min((link.breadth for _, link in pairs if link.sure), default=len(SERVICES))
        own[service] = [
            Served(entry, SURE if link.sure else DOUBTFUL, _rank(link), link.breadth)
            for entry, link in pairs
            if link.breadth <= narrowest
        ]
    return own


def _answering(service: str, own: dict[str, list[Served]]) -> list[Served]:
    return next((own[key] for key in (service, *SERVICES[service].instead) if key in own), [])


def _also_from_outside(service: str, answering: list[Served], own: dict[str, list[Served]]) -> list[Served]:
    """With only a general row on local moves, the row for the same ground may be the one meant."""
    if any(served.breadth == 1 for served in own.get(service, ())):
        return []
    taken = {served.entry for served in answering}
    twins = own.get(SERVICES[service].from_outside, ())
    return [Served(twin.entry, CHOICE, TWIN_RANK) for twin in twins if twin.entry not in taken]


def _serving(service: str, own: dict[str, list[Served]]) -> list[Served]:
    answering = _answering(service, own)
    if answering:
        answering = answering + _also_from_outside(service, answering, own)
    if any(served.chance == SURE for served in answering):
        return answering
    # A row for only some who ask is offered beside the rows that the others may need.
    offered = {served.entry: served for served in answering}
    start = max((served.rank for served in answering), default=0)
    for rank, choice in enumerate(SERVICES[service].choices, 1 if answering else 0):
        for served in _answering(choice, own):
            offered.setdefault(served.entry, Served(served.entry, CHOICE, start + rank))
    return list(offered.values())


class Coverage:
    def __init__(self, links: Sequence[Sequence[Link]]) -> None:
        own = _own_entries(links)
        pairs = [(TOPIC_PLACE[key], served) for key in SERVICES for served in _serving(key, own)]
        self.size = len(links)
        self._topics = np.array([topic for topic, _ in pairs], np.intp)
        self._entries = np.array([served.entry for _, served in pairs], np.intp)
        self._chances = np.array([served.chance for _, served in pairs])
        self._priors = np.array([-CHOICE_DECAY * served.rank for _, served in pairs])

    def spread(self, topics: np.ndarray, wording: np.ndarray) -> np.ndarray:
        """Each entry's chance, from the topics' chances and how well each entry's name fits the words."""
        named = np.zeros(len(TOPICS))
        np.maximum.at(named, self._topics, wording[self._entries] * (self._chances == SURE))
        topics = topics * np.exp(NAMED_BOOST * np.maximum(named - NAMED_FROM, 0))
        topics /= topics.sum()
        shares = np.exp(WORDING_SHARPNESS * wording[self._entries] + self._priors)
        shares /= np.bincount(self._topics, shares, len(TOPICS))[self._topics]
        return np.bincount(self._entries, topics[self._topics] * self._chances * shares, self.size)

    def chances(self, entries: np.ndarray) -> np.ndarray:
        """For each topic, the best chance that one of the entries in this mask answers it."""
        best = np.zeros(len(TOPICS), np.float32)
        np.maximum.at(best, self._topics, self._chances * entries[self._entries])
        return best
