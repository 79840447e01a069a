"""Links a guide's rows to the catalogue, each in the light of the rows around it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from nlp.catalogue.entries import Entry, Link
from nlp.catalogue.evidence import candidates
from nlp.catalogue.rewordings import reworded_services
from nlp.catalogue.row_model import RowModel
from nlp.catalogue.services import SERVICES, Service
from nlp.names import NARROWING, concepts
from nlp.probability import sigmoid

# Weights of the signs, then a bias, which `benchmarks.links` fits on guides that the row model has not seen.
WEIGHTS = (0.42, 0.73, -2.43, 0.19, 2.25)

# The chances needed to offer a row, to count the service as one of the row's, and to answer from it.
LINK_AT = 0.3
LIKELY_AT = 0.5
SURE_AT = 0.75
# Below this chance of being for all who ask, a row is only offered.
WHOLE_AT = 0.5


def link_entries(entries: Sequence[Entry], model: RowModel) -> list[list[Link]]:
    """Each entry's links, the likeliest first."""
    kept = _likely(entries, model)
    scopes = model.scopes([(entries[place], key) for _, place, key in kept])
    breadths = Counter(place for chance, place, _ in kept if chance >= LIKELY_AT)
    links: list[list[Link]] = [[] for _ in entries]
    for (chance, place, key), scope in zip(kept, scopes, strict=True):
        sure = chance >= SURE_AT and scope >= WHOLE_AT and _may_answer_all(entries[place], SERVICES[key])
        links[place].append(Link(key, bool(sure), breadths[place] or 1, round(chance, 3)))
    return links


def _likely(entries: Sequence[Entry], model: RowModel) -> list[tuple[float, int, str]]:
    scored = [
        (chance, place, key)
        for place, key, signs in candidates(entries, model)
        if (chance := sigmoid(float(np.dot(WEIGHTS, (*signs, 1))))) >= LINK_AT
    ]
    # An official name settles what the model leaves open.
    reworded = reworded_services(entries[place].title for chance, place, _ in scored if chance < SURE_AT)
    raised = [
        (max(chance, SURE_AT) if key in reworded.get(entries[place].title, ()) else chance, place, key)
        for chance, place, key in scored
    ]
    return sorted(raised, key=lambda link: -link[0])


def _may_answer_all(entry: Entry, service: Service) -> bool:
    """No one row answers a neighbouring field, such as driving; and 退役军人夫妻投靠 is for a few."""
    counts = Counter(concept for name in service.names for concept in concepts(name))
    usual = concepts(service.name) | {concept for concept, count in counts.items() if count > 1}
    return service.household and NARROWING.isdisjoint(concepts(entry.title) - usual)


def hint_for(links: list[Link]) -> str:
    """Plain words for a button. Only a sure link to a service or two has any."""
    if len(links) > 2 or not all(link.sure for link in links):
        return ""
    return "；".join(SERVICES[link.service].hint for link in links)
