"""The way of a question."""

from collections.abc import Callable
from time import perf_counter

from chatbot.answering.steps.choose import choose
from chatbot.answering.steps.clean import clean
from chatbot.answering.steps.context import context
from chatbot.answering.steps.decide import decide
from chatbot.answering.steps.fall_back import fall_back
from chatbot.answering.steps.look_up import look_up
from chatbot.answering.steps.match import match
from chatbot.answering.steps.search_notes import search_notes
from chatbot.answering.steps.understand import understand
from chatbot.answering.turn import Turn

# These run until one settles the turn. The last always does.
STEPS = (clean, choose, understand, match, context, decide, fall_back)


def run(turn: Turn) -> dict[str, float]:
    """Fill in the turn's reply, and return the milliseconds that each step took."""
    timings = {}

    def timed(step: Callable[[Turn], None]) -> None:
        start = perf_counter()
        step(turn)
        timings[step.__name__] = round(1000 * (perf_counter() - start), 2)

    for step in STEPS:
        if not turn.settled:
            timed(step)
    timed(search_notes)
    timed(look_up)
    return timings
