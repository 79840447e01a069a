"""Scores an adviser on letters whose department is known."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from nlp.json_lines import read_json_lines, text_field
from nlp.letters import LONGEST, LetterFileError
from nlp.routing.advice import Adviser
from nlp.routing.requests import Request, request_of
from nlp.routing.scoring import PRECISIONS, figures, percent

SHOWN = 3
EXCERPT = 80


class RoutedLetter(NamedTuple):
    line: int
    request: Request
    department: str


def read_routed_letters(data: bytes) -> list[RoutedLetter]:
    """Letters without a department are left out."""

    def parse(line: int, fields: dict[str, Any]) -> RoutedLetter:
        department = text_field(fields, "department", LONGEST["department"], required=False)
        return RoutedLetter(line, request_of(fields), department)

    letters = read_json_lines(data, parse, kind="letters", fault=LetterFileError)
    if not (routed := [letter for letter in letters if letter.department]):
        raise LetterFileError('no letter has a "department"')
    return routed


def evaluate_adviser(adviser: Adviser, letters: Iterable[RoutedLetter]) -> dict[str, Any]:
    advices, found, failures = [], [], []
    for line, request, expected in letters:
        advices.append(advice := adviser.advise(request))
        names = [adviser.names[each.department] for each in advice.suggestions[:SHOWN]]
        found.append(names.index(expected) if expected in names else SHOWN)
        if found[-1]:
            status = "offered" if expected in names else "missed"
            text = request.question[:EXCERPT]
            failures.append(
                {"line": line, "text": text, "expected": expected, "status": status, "given": names}
            )
    places = np.array(found)
    result: dict[str, Any] = figures(places, np.array([advice.confidence for advice in advices]))
    # What the desk would really do, by thresholds that were fixed before it saw these letters.
    for precision in PRECISIONS:
        taken = np.array([precision in advice.safe_at for advice in advices])
        result[f"automatic_at_{precision}"] = percent(taken.mean())
        result[f"right_at_{precision}"] = percent((places[taken] == 0).mean()) if taken.any() else None
    return result | {"failures": failures}
