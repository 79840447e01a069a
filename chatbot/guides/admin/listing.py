"""A list of stored records that has several views, each with its count."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from chatbot.guides.admin.pages import PAGE_SIZE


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
