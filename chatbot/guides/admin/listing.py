"""Lists of stored records, which may be too many to read: searching them, and their views with counts."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from chatbot.guides.admin.pages import PAGE_SIZE

MAX_WORDS = 10


def containing(request: HttpRequest, *fields: str) -> Q:
    """Each word of the search must be in one of the fields."""
    words = request.GET.get("q", "").replace("\x00", "").split()[:MAX_WORDS]
    return Q(*(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR) for word in words))


def number_in(request: HttpRequest, name: str) -> int | None:
    """None for anything that the database could not hold as an id."""
    typed = request.GET.get(name, "").strip().removeprefix("#")
    return int(typed) if typed.isdecimal() and len(typed) < 16 else None


def chosen_view(request: HttpRequest, views: Mapping[str, object]) -> str:
    """The first is the default."""
    return request.GET["only"] if request.GET.get("only") in views else next(iter(views))


def in_views(
    request: HttpRequest, found: QuerySet[Any], views: Mapping[str, tuple[str, Q]]
) -> dict[str, Any]:
    """The context for a page of the chosen view. A search reads every row, so one query counts all views."""
    only = chosen_view(request, views)
    counts = found.aggregate(**{f"n_{key}": Count("pk", filter=test) for key, (_, test) in views.items()})
    # Ids alone: to reach a late page, the database sorts all that it is asked for.
    paginator = Paginator(found.filter(views[only][1]).values_list("pk", flat=True), PAGE_SIZE)
    paginator.count = counts[f"n_{only}"]
    page = paginator.get_page(request.GET.get("page"))
    ids = list(page)
    records = found.in_bulk(ids)
    page.object_list = [records[pk] for pk in ids if pk in records]
    chips = [(key, title, counts[f"n_{key}"]) for key, (title, _) in views.items()]
    return {"page": page, "only": only, "views": chips}
