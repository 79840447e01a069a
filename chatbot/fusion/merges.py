"""What admins have confirmed, for the rest of the product to read."""

from django.db.models import QuerySet

from chatbot.fusion.models import Decision, Kind
from chatbot.guides.models import Draft


def standing(kind: Kind) -> QuerySet[Decision]:
    return Decision.objects.filter(kind=kind, undone_by="")


def material_merges() -> dict[str, str]:
    """By name, as `kg.materials.materials_in` gives it: the name that it was merged into."""
    return _resolved(standing(Kind.MATERIAL).filter(same=True))


def names_of(material: str, merges: dict[str, str]) -> list[str]:
    """All that it goes by, the main one first."""
    main = merges.get(material, material)
    return [main, *sorted(name for name, its_main in merges.items() if its_main == main)]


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
