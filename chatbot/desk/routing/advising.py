"""Today's adviser in this process: the newest model, with what has changed since it was trained."""

from functools import lru_cache

from chatbot.desk.routing import examples
from chatbot.desk.tickets.models import Ticket
from chatbot.training.jobs import ROUTING
from chatbot.training.served import Served
from chatbot.training.sources import TICKET, key_of
from nlp.routing.advice import Advice, Adviser
from nlp.routing.duties import Duties
from nlp.routing.requests import Example, Request
from nlp.routing.router import Router

# So many of the latest examples count at once, with no training.
LIVE_EXAMPLES = 1000

ROUTER = Served(ROUTING, Router)


def adviser() -> Adviser:
    return _adviser(
        ROUTER.current(),
        tuple(examples.department_names().items()),
        _duties(tuple(examples.duty_texts().items())),
        tuple(examples.latest_examples(LIVE_EXAMPLES)),
    )


def let_go_of_deleted() -> None:
    """An idle process would hold a deleted model for good, and with it Neo4j's copy of its event graph."""
    if ROUTER.holds_deleted():
        ROUTER.current()
    # It may rest on an earlier model, or on tickets deleted since.
    _adviser.cache_clear()


def advise(adviser: Adviser, ticket: Ticket) -> Advice:
    return adviser.advise(Request("", "", ticket.question), key_of(TICKET, ticket.pk))


@lru_cache(maxsize=1)
def _duties(texts: tuple[tuple[int, str], ...]) -> Duties:
    return Duties(dict(texts))


@lru_cache(maxsize=1)
def _adviser(
    router: Router | None, names: tuple[tuple[int, str], ...], duties: Duties, latest: tuple[Example, ...]
) -> Adviser:
    return Adviser(router, dict(names), duties, latest)
