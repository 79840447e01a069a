"""What the row model sees of a row. Each view is scaled by itself, so that long cells do not drown a name."""

import re
from collections.abc import Callable
from itertools import combinations

from nlp.catalogue.entries import Entry
from nlp.catalogue.services import SERVICES
from nlp.names import concepts
from nlp.text.cleaning import normalise
from nlp.text.grams import grams
from nlp.text.synonyms import standardise

# Further on, a cell is mostly what every row says.
CELL_LENGTH = 100
# Unlike 随父 and 随母, which it holds, this leaves nobody out.
_EITHER_PARENT = re.compile("随父(母|(或者?|、)?随?母)")


def _grams(text: str, longest: int = 2) -> set[str]:
    return grams(standardise(normalise(text[:CELL_LENGTH])), longest)


def _name(entry: Entry) -> set[str]:
    leaf = {f"leaf {gram}" for gram in _grams(entry.case or entry.item)}
    return _grams(entry.item, 3) | _grams(entry.case, 3) | leaf


def _concepts(entry: Entry) -> set[str]:
    own, above = concepts(entry.item) | concepts(entry.case), concepts(entry.category)
    return {
        *own,
        *(f"leaf {concept}" for concept in concepts(entry.case or entry.item)),
        *(f"above {concept}" for concept in above),
        *map("+".join, combinations(sorted(own | above), 2)),
    }


def _beyond_service(pair: tuple[Entry, str]) -> set[str]:
    """What the row's name adds to the service's, such as 应届 or 非本市户籍."""
    entry, key = pair
    name = SERVICES[key].name
    item, case = (_EITHER_PARENT.sub("", part) for part in (entry.item, entry.case))
    added = (_grams(item) | _grams(case) | concepts(entry.title)) - _grams(name) - concepts(name)
    shape = {key, f"adds {min(len(added) // 4, 8)}", f"case {bool(entry.case)}"}
    return shape | added | {key + gram for gram in added}


def _conditions_on_service(pair: tuple[Entry, str]) -> set[str]:
    entry, key = pair
    return {key + gram for gram in _grams(entry.conditions) if len(gram) > 1}


# Views with their weights: of a row, for what it is about; and of a row with a service, for whom it is.
SUBJECT_VIEWS: list[tuple[Callable[[Entry], set[str]], float]] = [
    (_name, 1.0),
    (_concepts, 0.7),
    (lambda entry: _grams(entry.category), 0.3),
    (lambda entry: _grams(entry.conditions), 0.5),
    (lambda entry: _grams(entry.papers), 0.4),
]
SCOPE_VIEWS: list[tuple[Callable[[tuple[Entry, str]], set[str]], float]] = [
    (_beyond_service, 1.0),
    (_conditions_on_service, 0.5),
]
