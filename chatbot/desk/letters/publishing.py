"""Publishing letters' replies, and taking them back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chatbot.desk.letters.importing import WRITE_BATCH
from chatbot.desk.letters.models import Letter
from chatbot.desk.letters.screening import Obstacle, Screen, public_title
from chatbot.desk.replies import shelf
from chatbot.desk.replies.models import StaffReply, new_revision
from chatbot.desk.replies.publishing import USUAL_LIFE, set_state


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


def publish_letters(letter_ids: Sequence[int], author: User | None) -> Outcome:
    """Publish the replies that pass the screen. What staff dismissed or withdrew stays as it is."""
    screen = Screen(pair for part in _parts(letter_ids) for pair in part.values_list("title", "reply"))
    outcome, last_day = Outcome(), timezone.localdate() + USUAL_LIFE
    for part in _parts(letter_ids):
        showing = StaffReply.objects.filter(letter__in=part, state=StaffReply.State.LIVE, pinned=False)
        renewed = showing.filter(expires_on__lt=last_day).update(expires_on=last_day, revision=new_revision())
        replies = []
        for letter in part.filter(published_as=None, dismissed=False):
            if obstacle := screen.obstacle(letter):
                outcome.skipped[obstacle] += 1
            else:
                replies.append(reply := draft_of(letter))
                reply.author, reply.expires_on = author, last_day
        StaffReply.objects.bulk_create(replies, ignore_conflicts=True)
        outcome.published += len(replies)
        outcome.renewed += renewed
    outcome.left = len(letter_ids) - outcome.published - outcome.renewed - outcome.skipped.total()
    return outcome


def withdraw_letters(letters: QuerySet[Letter]) -> None:
    set_state(StaffReply.objects.filter(letter__in=letters), StaffReply.State.WITHDRAWN)


def delete_letters(letter_ids: Sequence[int]) -> None:
    """What was published from them goes too."""
    for part in _parts(letter_ids):
        part.only("pk").delete()
    transaction.on_commit(shelf.forget)


def _parts(letter_ids: Sequence[int]) -> Iterator[QuerySet[Letter]]:
    for start in range(0, len(letter_ids), WRITE_BATCH):
        yield Letter.objects.filter(pk__in=letter_ids[start : start + WRITE_BATCH])
