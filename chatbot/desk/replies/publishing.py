"""Publishing and withdrawing staff's replies. A refusal is a ValidationError, worded for staff."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbot.chat.service import clean_input
from chatbot.desk.replies import shelf
from chatbot.desk.replies.models import MAX_QUESTION, MAX_TEXT, StaffReply, new_revision
from chatbot.desk.replies.privacy import check_impersonal
from chatbot.desk.tickets.models import Department
from chatbot.guides import live
from chatbot.locks import take_turns
from nlp.text.masking import mask_personal

USUAL_LIFE = timedelta(days=180)
LONGEST_LIFE = timedelta(days=731)


def publish_reply(
    question: str,
    text: str,
    *,
    author: User | None,
    row_id: str = "",
    pinned: bool = False,
    expires_on: date | None = None,
    department: Department | None = None,
    confirmed: bool = False,
    replacing: StaffReply | None = None,
) -> StaffReply:
    """Show `text` for questions close to `question`, or if `pinned`, as a note on the row's card.

    Citizens read the question too. The error code "doubtful" means that either may hold a personal
    detail; `confirmed` says that a person has looked and found none.
    """
    question, text = mask_personal(clean_input(question)), clean_input(text).replace("\r\n", "\n")
    engine, today = live.engine(), timezone.localdate()
    expires_on = expires_on or today + USUAL_LIFE
    row = engine.directory.rows.get(row_id)
    if not (0 < len(question) <= MAX_QUESTION and 0 < len(text) <= MAX_TEXT):
        raise ValidationError(
            _("Write a question of at most %(question)s characters and a reply of at most %(text)s.")
            % {"question": MAX_QUESTION, "text": MAX_TEXT}
        )
    if (pinned or row_id) and row is None:
        raise ValidationError(_("Choose a row of the live guide."))
    if not today <= expires_on <= today + LONGEST_LIFE:
        raise ValidationError(_("Choose a last day between today and two years from now."))
    check_impersonal(f"{question}。{text}", confirmed=confirmed)

    reply = replacing or StaffReply()
    reply.question, reply.text, reply.pinned, reply.author = question, text, pinned, author
    reply.row_id, reply.row_title = row_id, row.title if row else ""
    reply.service = engine.answer(question, today=today).reply.service
    reply.state, reply.department, reply.expires_on = StaffReply.State.LIVE, department, expires_on
    # Editing a name out of an old reply must not make it look new.
    reply.dated = reply.letter.date if reply.letter else today
    try:
        _save(reply)
    except IntegrityError as error:
        raise ValidationError(_("A colleague has just published or deleted this letter.")) from error
    return reply


@transaction.atomic
def _save(reply: StaffReply) -> None:
    take_turns("replies")
    reply.save()
    # Two answers to one question would leave the citizen to choose. Letters often share only a vague title.
    if reply.letter is None:
        twins = StaffReply.objects.filter(
            question=reply.question, row_id=reply.row_id, pinned=reply.pinned, letter=None
        )
        set_state(twins.exclude(pk=reply.pk), StaffReply.State.WITHDRAWN)
    set_state(StaffReply.objects.filter(pk=reply.pk), StaffReply.State.LIVE)


def withdraw_reply(reply_id: int) -> None:
    set_state(StaffReply.objects.filter(pk=reply_id), StaffReply.State.WITHDRAWN)


def set_state(replies: QuerySet[StaffReply], state: StaffReply.State) -> None:
    replies.update(state=state, revision=new_revision())
    transaction.on_commit(shelf.forget)
