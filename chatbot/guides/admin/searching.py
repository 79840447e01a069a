"""What was typed into a page's search box, as a test of records, rows or choices."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from django.db.models import Q
from django.http import HttpRequest

from kg.guide import Row

MAX_WORDS = 10
CHOICES_LISTED = 100

Choice = TypeVar("Choice")


def containing(request: HttpRequest, *fields: str) -> Q:
    """Each word of the search must be in one of the fields."""
    words = request.GET.get("q", "").replace("\x00", "").split()[:MAX_WORDS]
    return Q(*(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR) for word in words))


def number_in(request: HttpRequest, name: str) -> int | None:
    """None for anything that the database could not hold as an id."""
    typed = request.GET.get(name, "").strip().removeprefix("#")
    return int(typed) if typed.isdecimal() and len(typed) < 16 else None


def narrowed(
    request: HttpRequest, choices: Iterable[Choice], words_of: Callable[[Choice], str]
) -> tuple[list[Choice], bool]:
    """The first of those that hold what was typed, for `narrowing.js`, and whether there are more."""
    typed = request.GET.get("q", "").split()
    fitting = (choice for choice in choices if all(map(words_of(choice).__contains__, typed)))
    found = list(islice(fitting, CHOICES_LISTED + 1))
    return found[:CHOICES_LISTED], len(found) > CHOICES_LISTED


def matches(request: HttpRequest, row: Row) -> bool:
    if not request.GET.get("q"):
        return True
    texts = (*row.name, row.district, row.row_id, *row.cells.values())
    return all(any(word in text for text in texts) for word in request.GET.get("q", "").split())


def search(request: HttpRequest, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if matches(request, row)]
