from dataclasses import replace

from chatbot.answering.turn import Turn
from nlp.calibration import LETTER_LENGTH
from nlp.matching.decision import is_unsure

# The phrase drops facts that may decide, so it only tips the whole text's reading.
PHRASE_SHARE = 0.2


def match(turn: Turn) -> None:
    """Match the whole text, and when that is unsure, hear its asking phrases too."""
    assert turn.reading is not None
    turn.match = turn.match_with(turn.reading)
    turn.intents = list(turn.match.intents) or turn.intents
    if len(turn.cleaned) < LETTER_LENGTH or not is_unsure(turn.match):
        return
    if phrase := turn.knowledge.phrase(turn.cleaned):
        second = turn.knowledge.reader.read(phrase)
        topics = turn.reading.topics ** (1 - PHRASE_SHARE) * second.topics**PHRASE_SHARE
        whole = replace(turn.reading, topics=topics / topics.sum())
        views = (
            turn.match_with(whole),
            turn.match_with(replace(second, topics=whole.topics, whole=turn.cleaned)),
        )
        turn.reading, turn.match = whole, max(views, key=lambda view: view.confidence)
