"""What admins have confirmed, for the rest of the product to read."""

from dataclasses import dataclass
from hashlib import blake2b

from django.db.models import QuerySet

from chatbot.fusion.models import Decision, Kind
from chatbot.guides.models import Draft


@dataclass(frozen=True, slots=True)
class MaterialMerges:
    # By name, as `kg.materials.materials_in` gives it. A name that is missing stands for itself.
    canonical: dict[str, str]
    # Changes whenever the mapping does.
    revision: str


def standing(kind: Kind) -> QuerySet[Decision]:
    return Decision.objects.filter(kind=kind, undone_by="")


def material_merges() -> MaterialMerges:
    canonical = _resolved(standing(Kind.MATERIAL).filter(same=True))
    revision = blake2b(repr(sorted(canonical.items())).encode(), digest_size=8).hexdigest()
    return MaterialMerges(canonical, revision)


def row_merges() -> dict[str, str]:
    """By id of a row that was merged away: the id of the row that was kept."""
    return _resolved(standing(Kind.ROW).filter(same=True).exclude(draft__state=Draft.State.DISCARDED))


def _resolved(merges: QuerySet[Decision]) -> dict[str, str]:
    """Each name with the end of its chain of merges."""
    into: dict[str, str] = {}

    def end_of(name: str) -> str:
        while name in into:
            name = into[name]
        return name

    for one, other in merges.values_list("one", "other"):
        if end_of(one) != end_of(other):
            into[end_of(one)] = end_of(other)
    return {name: end_of(name) for name in into}
