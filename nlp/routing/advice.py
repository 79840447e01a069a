"""Ranks departments with their reasons: by the model if there is one, and by all that it has not learnt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nlp.routing.duties import Duties
from nlp.routing.lookalikes import Lookalikes
from nlp.routing.reading import Entity
from nlp.routing.requests import Example, Request
from nlp.routing.router import Routed, Router, Similar

NEIGHBOURS = 10
# Of held-out letters this close to a duty sentence, about this share went to its department.
CLEAR_DUTY, DUTY_TRUST = 0.2, 0.4
# With this many examples learnt, the model speaks for a department by itself.
ESTABLISHED = 10
# Anything less alike would be a poor reason to show.
WEAKEST_DUTY, WEAKEST_LIKENESS = 0.12, 0.15


class Suggestion(NamedTuple):
    department: int
    # A probability only where there is a model.
    score: float
    duty: str
    # Keys of examples, the closest first.
    similar: list[str]


class Advice(NamedTuple):
    # Best first. A department with nothing to speak for it is left out.
    suggestions: list[Suggestion]
    # The model's in the first of them, lowered by whatever has disagreed since. 0 without a model.
    confidence: float
    # The precisions at which the first may be assigned with nobody looking.
    safe_at: list[int]
    entities: list[Entity]


class Adviser:
    def __init__(
        self,
        router: Router | None,
        names: Mapping[int, str],
        duties: Duties,
        latest: Sequence[Example],
    ) -> None:
        """`names`, `duties` and the `latest` examples are today's, and may be news to the router."""
        self.router, self.names, self._duties = router, names, duties
        learnt = router.learnt if router else {}
        self._examples = Counter(learnt.values())
        self._fresh = [example for example in latest if learnt.get(example.key) != example.department]
        self._index = Lookalikes([example.request.question for example in self._fresh])

    def advise(self, request: Request, own_key: str = "") -> Advice:
        """`own_key` is the request's, if it is an example itself: it is no reason for its own department."""
        routed = self.router.route(request) if self.router else Routed({}, {}, [], [])
        duties, fresh = self._duties.match(request.question), self._similar(request, own_key)
        news = dict.fromkeys(self.names, 0.0)
        for each in fresh:
            # The model has weighed thousands of letters, so only a close copy outweighs it.
            news[each.department] += each.likeness ** (3 if self.router else 2)
        for department, match in duties.items():
            novelty = max(0, 1 - self._examples[department] / ESTABLISHED)
            news[department] += novelty * DUTY_TRUST * min(match.cosine / CLEAR_DUTY, 1.15) ** 3
        left, whole = max(0, 1 - sum(news.values())), max(1, sum(news.values()))
        scores = {each: news[each] / whole + left * routed.probabilities.get(each, 0) for each in news}

        similar = sorted([*fresh, *routed.similar], key=lambda each: -each.likeness)
        similar = [each for each in similar if each.likeness >= WEAKEST_LIKENESS and each.key != own_key]
        shown = {owner: match.sentence for owner, match in duties.items() if match.cosine >= WEAKEST_DUTY}
        suggestions = [
            Suggestion(
                each, scores[each], shown.get(each, ""), [s.key for s in similar if s.department == each]
            )
            for each in sorted(scores, key=lambda each: -scores[each])
            if scores[each] > 0
        ]
        first = suggestions[0].department if suggestions else 0
        confidence = min(routed.probabilities.get(first, 0), scores.get(first, 0))
        safe_at = [
            precision for precision, needed in routed.thresholds.items() if confidence >= needed.confidence
        ]
        return Advice(suggestions, confidence, safe_at, routed.entities)

    def _similar(self, request: Request, own_key: str) -> list[Similar]:
        cosines = self._index.cosines(request.question)
        closest = ((self._fresh[at], float(cosines[at])) for at in np.argsort(-cosines)[:NEIGHBOURS])
        return [Similar(each.key, each.department, cosine) for each, cosine in closest if each.key != own_key]
