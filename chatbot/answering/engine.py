"""Answers questions from one release, with one model."""

from dataclasses import dataclass, replace
from datetime import date

from chatbot.answering import pipeline
from chatbot.answering.directory import Directory
from chatbot.answering.reply import Context, Outcome, Reason, Reply
from chatbot.answering.turn import Knowledge, Turn
from nlp.matching.decision import best_entries

STARTER = "starter"
MAX_SCORES = 6


@dataclass(frozen=True)
class Engine:
    knowledge: Knowledge | None = None
    release: int | None = None
    model: str = STARTER
    sample: bool = False

    @property
    def directory(self) -> Directory:
        return self.knowledge.directory if self.knowledge else Directory([], {}, {})

    def answer(self, text: str, context: Context | None = None, *, choice: str = "", today: date) -> Outcome:
        before = context or Context()
        if self.knowledge is None:
            return Outcome(Reply(reason="no_guide", model=self.model), before, {}, [])
        turn = Turn(self.knowledge, text, choice, before, today)
        timings = pipeline.run(turn)
        reply = turn.reply
        if not turn.intents or (reply.status in ("answer", "ask") and turn.intents == ["unrelated"]):
            turn.intents = ["unclear"]
        reply.intent, reply.release, reply.model = turn.intents[0], self.release, self.model
        return Outcome(reply, _context_after(turn), timings, _scores(turn))

    def card(self, row_id: str, today: date) -> Reply | None:
        reply = self.answer("", choice=row_id, today=today).reply
        return reply if reply.status == "answer" else None


def _context_after(turn: Turn) -> Context:
    reply = turn.reply
    # A number typed after the options are gone changes no subject.
    stray = turn.reading is not None and reply.status == "none" and turn.cleaned.isdecimal()
    if stray or reply.reason in ("thanks", "greeting", "office_info"):
        return replace(turn.before, district=turn.district)
    options = [option.row_id for option in reply.options or reply.related]
    reason: Reason = "which_item" if reply.related else reply.reason
    return Context(reply.row_id, options, reason, turn.intents, turn.extras, turn.district)


def _scores(turn: Turn) -> list[tuple[str, float]]:
    if turn.match is None:
        return []
    groups = turn.knowledge.directory.groups
    return [
        (groups[place][0].row_id, round(float(turn.match.chances[place]), 3))
        for place in best_entries(turn.match)[:MAX_SCORES]
    ]
