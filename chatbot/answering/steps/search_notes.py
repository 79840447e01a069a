"""A guide's notes hold its exceptions. Those that speak of what was asked go with the reply."""

from chatbot.answering.reply import Passage, Reply
from chatbot.answering.turn import Turn
from kg.guide import Row
from kg.prose.notes import Note
from nlp.matching.decision import MAX_OPTIONS
from nlp.matching.notes import Hit

MAX_PASSAGES = 2
# On the row that answers, a note needs little to be shown. To bring up its row, it needs much more.
BESIDE_AT = 0.4
BY_ITSELF_AT = 0.65
BY_ITSELF_WORDS = 2
SAME_QUESTION_AT = 0.8
_NOT_FOUND = ("no_match", "not_covered", "no_subject", "unrelated")

Found = list[tuple[Hit, Row, Note]]


def search_notes(turn: Turn) -> None:
    if turn.reading is None:
        return
    found = [
        (hit, row, note)
        for hit, row, note in turn.knowledge.directory.search_notes(turn.cleaned)
        if row.valid_on(turn.today) and (not turn.district or row.district in ("", turn.district))
    ]
    same = [each for each in found if each[0].sameness >= SAME_QUESTION_AT]
    strong = [each for each in found if each[0].share >= BY_ITSELF_AT and each[0].words >= BY_ITSELF_WORDS]
    last = turn.knowledge.directory.current(turn.before.row_id, turn.today)
    if same:
        shown = _answer_from_note(turn, same, last)
    elif turn.row:
        shown = _beside(turn.row, found)
    elif last and (shown := _beside(last, strong)):
        _start_over(turn)
        turn.answer(last, shown[0][0].share)
    elif (shown := strong) and turn.reply.reason in _NOT_FOUND:
        _start_over(turn)
        turn.ask(_rows(strong))
    texts = {note.text: Passage(row.row_id, row.item, row.case, *note) for _, row, note in reversed(shown)}
    order = dict.fromkeys(note.text for _, _, note in shown)
    turn.reply.passages = [texts[text] for text in order][:MAX_PASSAGES]


def _holds_for(owner: Row, row: Row) -> bool:
    """A case without notes of its own takes its item's."""
    return owner is row or (
        owner.name[:2] == row.name[:2] and not owner.case and owner.district in ("", row.district)
    )


def _beside(row: Row, found: Found) -> Found:
    return [each for each in found if _holds_for(each[1], row) and each[0].share >= BESIDE_AT]


def _answer_from_note(turn: Turn, same: Found, last: Row | None) -> Found:
    """The very question of a note. Where several items have it, the context or the citizen says which."""
    rows, known = _rows(same), turn.row or last
    holds = known and any(_holds_for(owner, known) for _, owner, _ in same)
    if turn.row and turn.row is last and not holds:
        # A follow-up stays with its item, and another item's note says nothing of it.
        return []
    chosen = known if holds else rows[0] if len(rows) == 1 and not known else None
    rivals = [turn.row] if turn.row else []
    _start_over(turn)
    turn.intents = ["unclear"]
    if chosen is None:
        turn.ask(rows[: MAX_OPTIONS - len(rivals)] + rivals)
        return same
    shown = [each for each in same if _holds_for(each[1], chosen)]
    turn.answer(chosen, shown[0][0].sameness)
    turn.reply.text = shown[0][2].text
    return shown


def _rows(found: Found) -> list[Row]:
    return list({row.row_id: row for _, row, _ in found}.values())[:MAX_OPTIONS]


def _start_over(turn: Turn) -> None:
    turn.row, turn.reply = None, Reply()
