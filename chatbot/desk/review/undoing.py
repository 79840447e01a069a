"""Takes back a person's decisions, the latest first."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from chatbot.desk.replies.publishing import withdraw_reply
from chatbot.desk.review import queue
from chatbot.desk.review.grouping import count_citizens
from chatbot.desk.review.models import Decision, Group, Item
from chatbot.guides.errors import RefusedError
from chatbot.locks import take_turns
from chatbot.training.labelling import add_labels, remove_labels
from chatbot.training.models import LabelledQuestion


@transaction.atomic
def undo(user: User) -> bool:
    """Whether the group is back in this person's hands. After a skip, a colleague may have taken it."""
    take_turns(f"undo {user.pk}")
    decision = queue.recent_decisions(user).order_by("pk").last()
    if decision is None:
        raise RefusedError(_("There is nothing to undo."))
    if decision.action not in (Decision.Action.SKIP, Decision.Action.SPLIT):
        _restore_labels(decision)
        decision.verdicts.all().delete()
        Group.objects.filter(pk=decision.group_id).update(closed=False)
    if decision.reply_id:
        withdraw_reply(decision.reply_id)
    decision.delete()
    if not queue.hold(user, decision.group_id):
        return False
    if decision.split_off_id and queue.free_for(user).filter(pk=decision.split_off_id).exists():
        Item.objects.filter(group=decision.split_off_id).update(group=decision.group_id)
        count_citizens([decision.group_id, decision.split_off_id])
    return True


def _restore_labels(decision: Decision) -> None:
    """A text that a colleague has labelled since keeps their label."""
    own = LabelledQuestion.objects.filter(author=decision.author, created_at=decision.created_at)
    freed = {label.text for label in remove_labels(own.values_list("text", flat=True))}
    add_labels(
        [LabelledQuestion(**fields) for fields in decision.displaced_labels if fields["text"] in freed]
    )
