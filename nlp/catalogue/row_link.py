"""Which catalogue services one row is about, and how surely."""

import re

import numpy as np

from nlp.catalogue.entries import Entry, Link
from nlp.catalogue.evidence import RowEvidence
from nlp.catalogue.services import SERVICES, TOPICS
from nlp.catalogue.targets import Target, known_names
from nlp.names import CONCEPTS, DECISIVE, NARROWING, Candidate, last_term, terms
from nlp.probability import softmax

# The score of "none of the catalogue's", and the shares of belief needed to offer a row and to answer.
NO_SERVICE = -1.0
LINK_AT = 0.3
SURE_AT = 0.7
# What the models alone must believe of a row that shares no words with the official names.
AGREED_AT = 0.4
CLEAR_AT = 0.6
CERTAIN_AT = 0.9
WIDE = 5

_SURELY_HOUSEHOLD = re.compile(
    "户口|户籍|[落入]户|集体户|身份证(?![明件])|[居暂]住[证登]|投靠|出生[登申]|农转非"
)
HOUSEHOLD = re.compile(_SURELY_HOUSEHOLD.pattern + "|户政|[销分立并合复]户|迁[入出往]")
BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_LISTS_SEVERAL = re.compile("[、和及或与/]")


def link_row(row: RowEvidence, household: bool) -> list[Link]:
    known = known_names()
    best: dict[Target, tuple[float, Candidate | None]] = {
        known.of_service[TOPICS[place]]: (0.0, None)
        for place in np.argsort(-row.topics)[:3]
        # The models' word alone is enough only where it is clear, or the row is plainly about households.
        if TOPICS[place] in SERVICES
        and (row.topics[place] >= CLEAR_AT or HOUSEHOLD.search(row.entry.category + row.entry.title))
    }
    for found in known.index.candidates(row.all):
        target = known.targets[found.place]
        # Scoring is the slow part, and most of a province's rows are not about households.
        if found.shared.isdisjoint(row.own) or (target.household and not household):
            continue
        if (score := row.name_score(found)) > best.get(target, (0,))[0]:
            best[target] = score, found
    ranked = sorted(
        (
            (score + row.other_evidence(target), target, found)
            for target, (score, found) in best.items()
            if row.services_of(target) and (household or not target.household) and _may_be(row, target)
        ),
        key=lambda ranking: -ranking[0],
    )
    if not ranked:
        return []
    chosen = _listed_targets(row, ranked)
    services = {key for target in chosen for key in row.services_of(target)}
    beliefs = softmax(np.array([*(score for score, _, _ in ranked), NO_SERVICE]))
    belief = sum(
        b
        for b, (_, target, _) in zip(beliefs, ranked, strict=False)
        if services.intersection(row.services_of(target))
    )
    if belief < LINK_AT or (_only_mentions(row.entry, chosen[0]) and not _described_by_case(row, chosen[0])):
        return []
    sure = bool(belief >= SURE_AT) and _accounts_for(row, chosen, ranked[0][2])
    links: dict[str, Link] = {}
    for target in chosen:
        for key in (its := row.services_of(target)):
            links.setdefault(key, Link(key, sure, len(its)))
    return list(links.values())


def _may_be(row: RowEvidence, target: Target) -> bool:
    """死亡注销证明 is not 死亡注销, nor the other way round."""
    return DECISIVE.isdisjoint(row.own - target.vocabulary) and DECISIVE.isdisjoint(
        (target.always - row.all) - {"id_card", "outward", "cancel"}
    )


def _listed_targets(row: RowEvidence, ranked: list[tuple[float, Target, Candidate | None]]) -> list[Target]:
    """The best, and for a row that lists several services (分户、并户), the others too."""
    chosen = [ranked[0][1]]
    # In brackets, a list gives conditions and not services.
    if _LISTS_SEVERAL.search(BRACKETS.sub("", row.entry.case or row.entry.item)):
        covered = chosen[0].vocabulary
        for score, target, found in ranked[1:]:
            if not found or score <= 0 or len(target.services) > 2 or found.lacking - {"inward", "move"}:
                continue
            # 随父或随母 under a birth is no move to a parent.
            if row.family and not set(row.services_of(target)) <= set(row.family):
                continue
            if (found.shared & row.leaf & CONCEPTS.keys()) - covered:
                chosen.append(target)
                covered |= target.vocabulary
    return chosen


def _head(entry: Entry) -> str:
    """A Chinese name ends in what it is: 死亡户籍注销公证 is a notarisation."""
    return last_term(BRACKETS.sub("", entry.item))


def _only_mentions(entry: Entry, target: Target) -> bool:
    """用电服务销户 closes no household record."""
    if not target.household:
        return False
    if _SURELY_HOUSEHOLD.search(entry.category + entry.title):
        return False
    return any(map(target.is_stranger, terms(BRACKETS.sub("", entry.item))))


def _described_by_case(row: RowEvidence, target: Target) -> bool:
    """An item may have a name of the clerk's own, while its case says plainly what it is."""
    return bool(row.entry.case) and row.belief_in(target) >= CLEAR_AT


def _accounts_for(row: RowEvidence, chosen: list[Target], found: Candidate | None) -> bool:
    """Whether the row is the whole of the service, and not a part of it or something beside it."""
    # A neighbouring service is a whole field, such as driving, and no one row answers all of it.
    if not chosen[0].household:
        return False
    certain = bool(row.entry.case) and row.belief_in(chosen[0]) >= CERTAIN_AT
    if found is None and not certain:
        return False
    # With words that the official names lack, the match may be a coincidence unless the models agree.
    own_words = [word for word in row.own - CONCEPTS.keys() - chosen[0].vocabulary if len(word) > 1]
    if own_words and sum(map(row.belief_in, chosen)) < AGREED_AT:
        return False
    usual = frozenset().union(*(target.usual for target in chosen))
    # A case is narrow by nature, and its siblings are weighed against it.
    if not NARROWING.isdisjoint(terms(row.entry.item) - usual):
        return False
    # A wide name with words of its own, such as 零门槛落户, is one way in and not all of them.
    if len(chosen[0].services) >= WIDE and own_words:
        return False
    head = _head(row.entry)
    return certain or not head or head in CONCEPTS or any(head in target.vocabulary for target in chosen)
