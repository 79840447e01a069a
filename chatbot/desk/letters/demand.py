"""Which unpublished letters citizens missed most. The worker counts it, where it cannot slow the chat."""

from collections import defaultdict
from datetime import timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.forms.models import model_to_dict
from django.utils import timezone

from chatbot.desk.letters import suggesting
from chatbot.desk.letters.models import Demand, Letter
from chatbot.desk.replies.models import StaffReply, in_force
from chatbot.desk.replies.ranking import Found, Indexed
from chatbot.desk.review.models import Item, Kind
from chatbot.desk.tickets.models import Ticket
from chatbot.locks import lock
from chatbot.server.repeating import repeat
from nlp.comments.standing import stands_alone
from nlp.text.cleaning import clean, normalise, subject

EVERY_SECONDS = 30
RECENT = timedelta(days=30)
# The newest so many declined questions count, and as many tickets.
MAX_QUESTIONS = 1000
LETTERS_A_QUESTION = 5
EXAMPLES = 3
# A reply that only expired is offered again; these wait for staff on the replies page.
_STOPPED = (StaffReply.State.WITHDRAWN, StaffReply.State.SUSPENDED)


class Asked(NamedTuple):
    pk: int
    text: str
    conversation: str
    is_ticket: bool


class DemandCounter:
    """Remembers what it found for each question, so that a recount searches only for the new ones."""

    def __init__(self) -> None:
        self._indexed: Indexed | None = None
        self._matches: dict[str, list[Found]] = {}

    def recount(self) -> None:
        with lock("demand", wait=False) as taken:
            if not taken:
                return
            asked = _recent_questions() if Letter.objects.exists() else []
            if asked:
                self._match({question.text for question in asked})
            demands = [_demand(letter_id, votes) for letter_id, votes in sorted(self._votes(asked).items())]
            # Mostly nothing has changed, and a write would hold up the chat's.
            if list(map(model_to_dict, demands)) != list(map(model_to_dict, Demand.objects.order_by("pk"))):
                with transaction.atomic():
                    Demand.objects.all().delete()
                    Demand.objects.bulk_create(demands)

    def _match(self, questions: set[str]) -> None:
        indexed = suggesting.ranking.current()
        known = self._matches if indexed is self._indexed else {}
        self._matches = {text: known[text] if text in known else _useful(indexed, text) for text in questions}
        self._indexed = indexed

    def _votes(self, asked: list[Asked]) -> dict[int, list[tuple[float, Asked]]]:
        """A question counts for its best letter only: publishing that one meets the need."""
        showing = set(in_force().filter(pinned=False).values_list("letter_id", flat=True))
        refused = Q(dismissed=True) | Q(published_as__state__in=_STOPPED) | Q(published_as__pinned=True)
        passed_over = set(Letter.objects.filter(refused).values_list("pk", flat=True)) - showing
        votes = defaultdict(list)
        for question in asked:
            best = next((hit for hit in self._matches[question.text] if hit.key not in passed_over), None)
            if best and best.key not in showing:
                votes[best.key].append((best.confidence, question))
        return votes


def start_counting(**_: Any) -> None:
    repeat("Counting the need for letters", DemandCounter().recount, EVERY_SECONDS)


def _recent_questions() -> list[Asked]:
    since = timezone.now() - RECENT
    declined = Item.objects.filter(
        kind__in=(Kind.DECLINED, Kind.NONE_OF_THESE), stands_alone=True, turn__created__gte=since
    ).exclude(turn__status="related")
    items = declined.values_list("pk", "text", "conversation").order_by("-pk")
    tickets = Ticket.objects.filter(created_at__gte=since).values_list("pk", "question", "conversation")
    return [
        *(Asked(*values, is_ticket=False) for values in items[:MAX_QUESTIONS]),
        *(Asked(*values, is_ticket=True) for values in tickets.order_by("-pk")[:MAX_QUESTIONS]),
    ]


def _useful(indexed: Indexed, question: str) -> list[Found]:
    found = indexed.suggest(question, LETTERS_A_QUESTION)
    letters = Letter.objects.filter(pk__in=[hit.key for hit in found])
    useful = {each.pk for each in letters if stands_alone(each.reply) and _shares_a_subject(question, each)}
    return [hit for hit in found if hit.key in useful]


def _shares_a_subject(question: str, letter: Letter) -> bool:
    """Among few letters even 怎么 is a rare word, and would be enough for a match."""
    written = normalise(f"{letter.question} {letter.reply}")
    return any(one + other in written for one, other in pairwise(subject(clean(question))))


def _demand(letter_id: int, votes: list[tuple[float, Asked]]) -> Demand:
    # Asking five times does not make five citizens.
    best = {asked.conversation: (fit, asked) for fit, asked in sorted(votes)}
    examples = {asked.text: asked for _fit, asked in sorted(best.values(), reverse=True)}
    shown = list(examples.values())[:EXAMPLES]
    return Demand(
        letter_id=letter_id,
        citizens=len(best),
        weight=sum(fit for fit, _asked in best.values()),
        item_ids=[asked.pk for asked in shown if not asked.is_ticket],
        ticket_ids=[asked.pk for asked in shown if asked.is_ticket],
    )
