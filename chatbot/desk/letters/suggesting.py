"""Earlier replies for staff to start from: every letter's, published or not, and their own published ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Sum

from chatbot.desk.letters.models import Letter
from chatbot.desk.letters.publishing import draft_of
from chatbot.desk.letters.screening import Screen
from chatbot.desk.replies import published
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.ranking import Entry, Found, Ranking
from chatbot.desk.tickets.models import Ticket
from nlp.comments.standing import stands_alone
from nlp.letters import question_of

MAX_SUGGESTED = 5
# Many of those found repeat one another, or only say that someone was phoned.
MAX_FOUND = 20
AHEAD_SECONDS = 10


@dataclass(frozen=True)
class Suggestion:
    # Not saved, where the letter was never published.
    reply: StaffReply
    before: str
    marked: str
    after: str
    personal: bool


def _revisions() -> dict[int, int]:
    return dict.fromkeys(Letter.objects.exclude(reply="").values_list("pk", flat=True), 0)


def _entries(keys: Sequence[int]) -> Iterator[Entry]:
    rows = Letter.objects.filter(pk__in=keys).values_list("pk", "title", "text", "reply")
    return (Entry(key, question_of(title, text), reply) for key, title, text, reply in rows)


ranking = Ranking(lambda: Letter.objects.aggregate(Count("pk"), Sum("pk")), _revisions, _entries)


def index_ahead() -> None:
    """So that staff who open a ticket do not wait for it. Until a ticket is open, the memory is saved."""
    if Ticket.objects.filter(state=Ticket.State.OPEN).exists():
        # The index that citizens need comes first.
        published.ranking.refresh()
        ranking.refresh()


def suggestions_for(question: str) -> list[Suggestion]:
    found = sorted([*_from_replies(question), *_from_letters(question)], key=lambda pair: -pair[0].confidence)
    found.sort(key=lambda pair: bool(pair[1].letter) and not stands_alone(pair[1].text))
    screen = Screen()
    chosen: dict[str, Suggestion] = {}
    for hit, reply in found:
        if reply.text not in chosen and len(chosen) < MAX_SUGGESTED:
            # Staff may have rewritten the reply that was indexed.
            rewritten = reply.letter and reply.letter.reply != reply.text
            start, end = (0, 0) if rewritten else (hit.start, hit.end)
            personal = bool(reply.letter and not reply.pk and screen.is_personal(reply.letter))
            text = reply.text
            chosen[text] = Suggestion(reply, text[:start], text[start:end], text[end:], personal)
    return list(chosen.values())


def _from_replies(question: str) -> list[tuple[Found, StaffReply]]:
    found = published.ranking.current().suggest(question, MAX_FOUND)
    written = StaffReply.objects.filter(letter=None).select_related("department")
    replies = written.in_bulk([hit.key for hit in found])
    return [(hit, replies[hit.key]) for hit in found if hit.key in replies]


def _from_letters(question: str) -> Iterator[tuple[Found, StaffReply]]:
    found = ranking.current().suggest(question, MAX_FOUND)
    stored = Letter.objects.select_related("department", "published_as__department")
    letters = stored.in_bulk([hit.key for hit in found])
    for hit in found:
        if letter := letters.get(hit.key):
            if not (reply := getattr(letter, "published_as", None)):
                reply = draft_of(letter)
                reply.department = letter.department
            yield hit, reply
