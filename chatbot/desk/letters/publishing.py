"""Publishing letters' replies, and taking them back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chatbot import progress
from chatbot.desk.letters.importing import WRITE_BATCH
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.letters.screening import Obstacle, Screen, public_title
from chatbot.desk.replies import shelf
from chatbot.desk.replies.models import StaffReply, new_revision
from chatbot.desk.replies.publishing import USUAL_LIFE, set_state
from chatbot.guides import audit
from chatbot.guides.models import AuditEntry

Action = AuditEntry.Action


@dataclass
class Outcome:
    published: int = 0
    # Published before, and now shown for longer.
    renewed: int = 0
    # Dismissed, withdrawn, suspended, or showing for long enough.
    left: int = 0
    skipped: Counter[Obstacle] = field(default_factory=Counter)


def draft_of(letter: Letter) -> StaffReply:
    return StaffReply(
        letter=letter,
        question=public_title(letter),
        text=letter.reply,
        department_id=letter.department_id,
        dated=letter.date,
    )


def publish_letters(letter_ids: Sequence[int], author: User | None, filename: str = "") -> Outcome:
    """Publish the replies that pass the screen. What staff dismissed or withdrew stays as it is."""
    # Logged first, so that a run which is cut short is on record too.
    entry = audit.log(author, Action.SHOW_LETTERS, detail=filename, counts={"letters": len(letter_ids)})
    parts = progress.tracked("screening", _parts(letter_ids))
    screen = Screen(pair for part in parts for pair in part.values_list("title", "reply"))
    outcome, last_day = Outcome(), timezone.localdate() + USUAL_LIFE
    for part in progress.tracked("publishing", _parts(letter_ids)):
        outcome.renewed += _renew(part, screen, last_day)
        replies = []
        for letter in part.filter(published_as=None, dismissed=False):
            if obstacle := screen.obstacle(letter):
                outcome.skipped[obstacle] += 1
            else:
                replies.append(reply := draft_of(letter))
                reply.author, reply.expires_on = author, last_day
        StaffReply.objects.bulk_create(replies, ignore_conflicts=True)
        outcome.published += len(replies)
    counts = {"published": outcome.published, "renewed": outcome.renewed, "skipped": outcome.skipped.total()}
    outcome.left = len(letter_ids) - sum(counts.values())
    entry.counts |= counts
    entry.save()
    return outcome


def _renew(letters: QuerySet[Letter], screen: Screen, last_day: date) -> int:
    """Renewing is publishing unread too. Only a reply that staff have reworded is not screened again."""
    showing = StaffReply.objects.filter(state=StaffReply.State.LIVE, pinned=False, expires_on__lt=last_day)
    passing = [
        letter.pk
        for letter in letters.filter(published_as__in=showing).select_related("published_as")
        if (letter.published_as.question, letter.published_as.text) != (public_title(letter), letter.reply)
        or not screen.is_personal(letter)
    ]
    return showing.filter(letter__in=passing).update(expires_on=last_day, revision=new_revision())


@transaction.atomic
def withdraw_batch(batch: Batch, author: User) -> None:
    set_state(StaffReply.objects.filter(letter__batch=batch), StaffReply.State.WITHDRAWN)
    audit.log(author, Action.HIDE_LETTERS, detail=batch.filename, counts={"letters": batch.letters.count()})


def delete_batch(batch: Batch, author: User) -> None:
    letter_ids = batch.letter_ids()
    audit.log(author, Action.DROP_LETTERS, detail=batch.filename, counts={"letters": len(letter_ids)})
    delete_letters(letter_ids)
    batch.delete()


def delete_letters(letter_ids: Sequence[int]) -> None:
    """What was published from them goes too."""
    for part in _parts(letter_ids):
        part.only("pk").delete()
    transaction.on_commit(shelf.forget)


def _parts(letter_ids: Sequence[int]) -> list[QuerySet[Letter]]:
    starts = range(0, len(letter_ids), WRITE_BATCH)
    return [Letter.objects.filter(pk__in=letter_ids[start : start + WRITE_BATCH]) for start in starts]
