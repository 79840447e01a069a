"""Look-ups of stored guides that load no more rows than they must."""

from functools import lru_cache
from uuid import UUID
from weakref import WeakValueDictionary

from django.db.models import QuerySet

from chatbot.guides.models import GuideVersion, Live

# A stored version never changes, so all who use one share a copy for as long as any of them holds it.
_in_use: WeakValueDictionary[UUID, GuideVersion] = WeakValueDictionary()


def share(version: GuideVersion) -> GuideVersion:
    """Only once it is committed."""
    return _in_use.setdefault(version.pk, version)


@lru_cache(maxsize=4)
def stored_version(version_id: UUID) -> GuideVersion:
    return _in_use.get(version_id) or share(GuideVersion.objects.get(pk=version_id))


def guides_of(release: int) -> list[GuideVersion]:
    ids = GuideVersion.objects.filter(releases=release).values_list("pk", flat=True)
    found = {pk: _in_use.get(pk) for pk in ids}
    missing = GuideVersion.objects.filter(pk__in=[pk for pk, version in found.items() if version is None])
    return [*filter(None, found.values()), *map(share, missing)]


def live_release() -> int | None:
    return Live.objects.values_list("release", flat=True).first()


def live_guides() -> QuerySet[GuideVersion]:
    """Without their rows."""
    return GuideVersion.objects.filter(releases__live__isnull=False).defer("stored_rows").order_by("name")


def live_version_id(name: str) -> UUID | None:
    return live_guides().filter(name=name).values_list("pk", flat=True).first()


def live_version(name: str) -> GuideVersion | None:
    version_id = live_version_id(name)
    return stored_version(version_id) if version_id else None
