"""An office in which everything that a person can write holds markup, Cypher and a formula."""

from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User

from chatbot.chat import tokens
from chatbot.chat.models import Hall, Notice, Office
from chatbot.chat.service import take_turn
from chatbot.desk.letters.importing import import_letters
from chatbot.desk.replies.publishing import publish_reply
from chatbot.desk.review.upkeep import catch_up
from chatbot.desk.tickets import asking, handling
from chatbot.desk.tickets.models import Department, Message, Ticket
from chatbot.guides.background import runner
from chatbot.guides.drafts import uploading
from chatbot.guides.drafts.checking import current_check
from chatbot.guides.publishing import publish_rows
from chatbot.security import api_tokens
from kg.export import to_csv
from kg.guide import Row
from nlp.letters import Letter

# Whatever reads this as HTML, inside a tag or between two, ends up with a tag or attribute of this name.
MARK = "x-odd"
ODD = f"=1+1\"' {MARK}=1><{MARK}>'}}) DETACH DELETE n {{{{7*7}}}}"
PRIVATE = "紫色长颈鹿"
PHONE = "13800138000"
ROWS = [
    Row(f"{ODD}户口", "夫妻投靠", f"{ODD}本市", cells={"materials": f"{ODD}结婚证", f"{ODD}备注": ODD}),
    Row(f"{ODD}户口", "夫妻投靠", "外省", cells={"materials": "结婚证"}),
    Row("身份证", f"{ODD}身份证丢失补领", cells={"fee": f"{ODD}40元"}),
]


@dataclass
class World:
    owner: User
    conversation: str
    ticket: Ticket
    # Values for the parameters of routes.
    known: dict

    @property
    def citizens_tokens(self):
        return [self.conversation, asking.token_of(self.ticket)]

    @property
    def stored_keys(self):
        return [tokens.key_of(self.conversation), self.ticket.key]


def build():
    owner = User.objects.create_superuser(f"{ODD}主任")
    live = publish_rows(f"{ODD}指南", ROWS)
    guide, row = live.guides[0], live.rows[0]
    changed = [*live.rows[:2], Row("身份证", f"{ODD}临时身份证", cells={"fee": ODD})]
    draft = uploading.start_upload(to_csv(changed).encode(), f"{ODD}.csv", guide.name, owner)
    runner.wake()
    uploading.confirm_columns(draft, {}, {}, owner)

    office = Office.objects.create(name=ODD, phone=ODD, hours=ODD)
    Hall.objects.create(office=office, name=ODD, address=ODD)
    Notice.objects.create(office=office, text=ODD, last_day=date.max)
    chat = take_turn(f"{ODD}{PRIVATE}怎么办养犬证")["conversation"]
    take_turn("", chat, choice=row.row_id)
    ticket = asking.open_ticket(chat, f"{ODD}{PRIVATE}", sender="", phone=PHONE, consent=True)
    handling.assign(ticket.pk, Department.objects.create(name=ODD), owner, author=owner)
    message = handling.respond(ticket.pk, Message.Kind.STAFF, f"{ODD}{PRIVATE}", author=owner, seen=0)
    reply = publish_reply(ODD, ODD, author=owner, row_id=row.row_id, pinned=True, confirmed=True)
    letter = Letter(ODD, date(2020, 1, 2), ODD, f"{ODD}{PRIVATE}", f"{ODD}养犬证到派出所办理。", ODD)
    letters = import_letters([letter], f"{ODD}.xlsx", owner)
    api_tokens.issue(owner, ODD, author=owner)
    catch_up()
    check = current_check(draft)
    runner.wake()
    known = {
        "draft_id": draft.pk,
        "version_id": guide.pk,
        "row_id": row.row_id,
        "release": live.release,
        "operation_id": check.pk,
        "ticket_id": ticket.pk,
        "message_id": message.pk,
        "reply_id": reply.pk,
        "letter_id": letters.letter_ids[0],
        "batch_id": letters.batch.pk,
        "suffix": "xlsx",
    }
    return World(owner, chat, ticket, known)
