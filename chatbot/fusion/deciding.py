"""Confirming, rejecting and undoing merges.

Materials merge at once, since only the graph's names change. Merging rows takes one out in a draft,
so it reaches citizens like any other edit: previewed, published, and open to a rollback.
"""

from itertools import product

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from chatbot.fusion.merges import material_merges, names_of, standing
from chatbot.fusion.models import Decision, Kind, Survey
from chatbot.fusion.proposing import stands_under
from chatbot.fusion.scope import Scope, rows_being_removed
from chatbot.guides.drafts.content import Content, fingerprint
from chatbot.guides.drafts.editing import save_row
from chatbot.guides.drafts.lifecycle import own_draft
from chatbot.guides.errors import RefusedError
from chatbot.guides.models import Draft
from chatbot.guides.stored import live_version_id
from chatbot.locks import take_turns
from kg.guide import Row
from nlp.names import conflict, terms


@transaction.atomic
def decide_materials(survey: Survey, one: str, other: str, *, same: bool, author: User) -> None:
    for name in one, other:
        if name not in survey.materials:
            raise RefusedError(_("No row asks for a material named “%s”.") % name)
    merges = material_merges()
    ones, others = (names_of(name, merges) for name in (one, other))
    if ones == others:
        raise RefusedError(_("“%(one)s” and “%(other)s” are already one.") % {"one": one, "other": other})
    if same:
        rejected = set(standing(Kind.MATERIAL).filter(same=False).values_list("one", "other"))
        for first, second in product(sorted(ones), sorted(others)):
            names = {"one": first, "other": second}
            if conflict(terms(first), terms(second)):
                raise RefusedError(_("“%(one)s” and “%(other)s” are different papers.") % names)
            if rejected & {(first, second), (second, first)}:
                raise RefusedError(_("“%(one)s” and “%(other)s” were kept apart. Undo that first.") % names)
    _record(Kind.MATERIAL, one, other, author, same=same)


def _rows(scope: Scope, *row_ids: str) -> list[Row]:
    if len(scope.rows.keys() & row_ids) < 2:
        raise RefusedError(_("One of these rows is no longer here, so nothing was changed."))
    return [scope.rows[row_id] for row_id in row_ids]


@transaction.atomic
def keep_rows_apart(scope: Scope, one: str, other: str, author: User) -> None:
    _record(
        Kind.ROW, one, other, author, same=False, rows=[row.to_json() for row in _rows(scope, one, other)]
    )


@transaction.atomic
def merge_rows(scope: Scope, dropped_id: str, kept_id: str, *, seen: str, author: User) -> Draft:
    """The draft that holds the merge. `seen` is the `pair_fingerprint` of the rows as they were shown."""
    dropped, kept = _rows(scope, dropped_id, kept_id)
    if seen != pair_fingerprint(dropped, kept):
        raise RefusedError(_("One of these rows changed after you opened the page. Compare them again."))
    if not scope.may_drop(dropped_id):
        raise RefusedError(_("A draft cannot take a row out of another guide."))
    if kept_id in rows_being_removed():
        raise RefusedError(_("The row to keep is deleted in a draft, so nothing was changed."))
    draft = scope.draft or own_draft(scope.guide_of(dropped_id), author)
    rows = Content.of(draft).rows
    succeeded = kept_id in rows and kept.name == dropped.name
    if not succeeded and any(stands_under(row, dropped) for row in rows.values()):
        raise RefusedError(_("“%s” has cases under it, which would lose its text.") % dropped.title)
    save_row(draft, dropped_id, None, seen=fingerprint(dropped), author=author)
    _record(
        Kind.ROW,
        dropped_id,
        kept_id,
        author,
        same=True,
        rows=[dropped.to_json(), kept.to_json()],
        draft=draft,
    )
    return draft


def pair_fingerprint(*rows: Row) -> str:
    return "".join(sorted(map(fingerprint, rows)))


def _record(kind: Kind, one: str, other: str, author: User, **fields: object) -> None:
    """In place of any earlier word on the pair, as when a later file brings a merged row back."""
    standing(kind).filter(Q(one=one, other=other) | Q(one=other, other=one)).update(undone_by=author.username)
    defaults = fields | {"who": author.username}
    Decision.objects.get_or_create(kind=kind, one=one, other=other, undone_by="", defaults=defaults)


@transaction.atomic
def undo(decision: Decision, author: User) -> Draft | None:
    """The draft to which a row came back, if one did."""
    take_turns("merges")
    if not Decision.objects.filter(pk=decision.pk, undone_by="").update(undone_by=author.username):
        raise RefusedError(_("That was already undone."))
    draft = decision.draft
    if draft is None or draft.state == Draft.State.DISCARDED:
        return None
    if draft.state == Draft.State.PUBLISHED:
        if live_version_id(draft.guide) is None:
            return None
        draft = own_draft(draft.guide, author)
    if decision.one in Content.of(draft).rows:
        return None
    save_row(draft, decision.one, Row.from_json(decision.rows[0]), seen=fingerprint(None), author=author)
    return draft
