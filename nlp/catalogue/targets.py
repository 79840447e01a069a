"""What a row can be linked to: a service, or an umbrella over several, each under its official names."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

from nlp.catalogue.services import SERVICES, UMBRELLAS
from nlp.catalogue.written import written_questions
from nlp.names import CONCEPTS, NameIndex, Terms, terms


@dataclass(frozen=True, eq=False)
class Target:
    services: tuple[str, ...]
    names: list[str]
    # Terms in any of its names or its services' names; in its main name or several; in every one.
    vocabulary: Terms
    usual: Terms
    always: Terms

    @cached_property
    def named(self) -> Terms:
        return frozenset().union(*map(terms, self.names))

    def is_stranger(self, word: str) -> bool:
        """A word that is in none of its names, and that nobody uses when asking about it."""
        return (
            len(word) > 1
            and word not in CONCEPTS
            and word not in self.vocabulary
            and not any(word in _question_texts()[key] for key in self.services)
        )

    @property
    def household(self) -> bool:
        return SERVICES[self.services[0]].household


@cache
def _question_texts() -> dict[str, str]:
    texts = defaultdict(list)
    for question in written_questions():
        texts[question.topics[0]].append(question.text)
    return {key: "\n".join(texts[key]) for key in SERVICES}


def _target(services: list[str], names: list[str]) -> Target:
    counts = Counter(term for name in names for term in terms(name))
    members = [terms(name) for key in services for name in SERVICES[key].names]
    return Target(
        tuple(services),
        names,
        vocabulary=frozenset(counts).union(*members),
        usual=terms(names[0]) | {term for term, count in counts.items() if count > 1},
        always=frozenset(term for term, count in counts.items() if count == len(names)),
    )


class KnownNames:
    def __init__(self) -> None:
        self.of_service = {key: _target([key], service.names) for key, service in SERVICES.items()}
        umbrellas = [_target(umbrella.services, umbrella.names) for umbrella in UMBRELLAS]
        named = {name: target for target in [*self.of_service.values(), *umbrellas] for name in target.names}
        self._named = named
        # By place in the index.
        self.names = list(named)
        self.targets = list(named.values())
        self.index = NameIndex([terms(name) for name in named])

    def has(self, name: str) -> bool:
        return name in self._named


@cache
def known_names() -> KnownNames:
    return KnownNames()
