"""How well a row's name fits a service.

Two opinions are added up: the name matcher's, on the services' official names, and that of the
models, which read the row's name as if it were a question.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from nlp.catalogue.entries import Entry
from nlp.catalogue.services import SERVICES, TOPIC_PLACE
from nlp.catalogue.targets import Target, known_names
from nlp.names import CONCEPTS, NARROWING, Candidate, conflict, terms
from nlp.probability import softmax
from nlp.text.cleaning import normalise

# A row's own name says more about it than the item or category that it stands under.
ITEM_WEIGHT = 0.7
CATEGORY_WEIGHT = 0.5
LACKING_PENALTY = 0.7
PAPER_BONUS = 0.7
REWORDED_BONUS = 1.0
# A case is most likely one of the services that its item names.
FAMILY_BONUS = 2.5
UNEXPLAINED_PENALTY = 0.4
NARROWER_PENALTY = 2.0
MODEL_WEIGHT = 1.3
BREADTH_PENALTY = 0.6

_INCLUDING = re.compile(r"[(（](?:含|包括|不含)[^()（）]*[)）]")
_WITHIN_CITY = {service.from_outside: key for key, service in SERVICES.items() if service.from_outside}

# From a cleaned text to the logits of its topics.
Read = Callable[[str], np.ndarray]


class RowEvidence:
    """`family` holds the services of the item that a case stands under.

    `reworded` holds the targets of which the aligner takes the row's whole name for a rewording.
    """

    def __init__(
        self, entry: Entry, read: Read, reworded: Collection[Target], family: Collection[str] = ()
    ) -> None:
        self.reworded = reworded
        self.family = family
        # （含非婚生） widens a name, and would be read as narrowing it.
        self.entry = entry = replace(
            entry, item=_INCLUDING.sub("", entry.item), case=_INCLUDING.sub("", entry.case)
        )
        self.leaf = terms(entry.case) or terms(entry.item)
        self.own = terms(entry.item) | terms(entry.case) | terms(entry.item + entry.case)
        # 户口登记、注销 heads rows of both kinds, and so says nothing of one.
        category = terms(entry.category)
        self.all = self.own | {
            t for t in category if not conflict(frozenset([t]), (category - {t}) | self.own)
        }
        self.telling = (self.leaf | (self.all & {"local"})) & CONCEPTS.keys() - {"inward", "move"}
        readings = (entry.category + entry.title, entry.title, entry.case or entry.item)
        self.topics = softmax(np.mean([read(normalise(text)) for text in readings], axis=0))

    def name_score(self, found: Candidate) -> float:
        weight = known_names().index.weight
        return (
            weight(found.shared & self.leaf)
            + ITEM_WEIGHT * weight((found.shared & self.own) - self.leaf)
            + CATEGORY_WEIGHT * weight(found.shared - self.own)
            - LACKING_PENALTY * weight(found.lacking)
        )

    def services_of(self, target: Target) -> list[str]:
        """Under 户口迁入, a name for students' moves in and out means the moves in."""
        mine = self.all - {"local", "outside"}
        keys = [key for key in target.services if not conflict(mine, terms(SERVICES[key].name))]
        if "local" in self.all and "outside" not in self.all:
            # A row for the city's own residents must never answer someone who moves in.
            return list(dict.fromkeys(_WITHIN_CITY.get(key, key) for key in keys))
        return keys

    def belief_in(self, target: Target) -> float:
        return float(sum(self.topics[TOPIC_PLACE[key]] for key in self.services_of(target)))

    def other_evidence(self, target: Target) -> float:
        services = self.services_of(target)
        papers = any(paper in self.entry.papers for key in services for paper in SERVICES[key].papers)
        return (
            MODEL_WEIGHT * np.log(self.belief_in(target) + 1e-3)
            + PAPER_BONUS * papers
            + REWORDED_BONUS * (target in self.reworded)
            + FAMILY_BONUS * all(key in self.family for key in services)
            - UNEXPLAINED_PENALTY * known_names().index.weight(self.telling - target.named)
            - NARROWER_PENALTY * bool((self.leaf & NARROWING) - target.vocabulary)
            - BREADTH_PENALTY * np.log(len(services) or 1)
        )
