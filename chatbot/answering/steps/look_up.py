from chatbot.answering.reply import Section
from chatbot.answering.turn import Turn
from kg.guide import SECTIONS
from kg.templates import read_sections
from nlp.catalogue.services import SECTION_INTENTS
from nlp.extras import silent_on


def look_up(turn: Turn) -> None:
    """Fill the card from the graph."""
    row, reply, directory = turn.row, turn.reply, turn.knowledge.directory
    if row is None:
        return
    cells = read_sections(
        turn.knowledge.graph, row, lambda row_id: bool(directory.current(row_id, turn.today))
    )
    asked = [intent for intent in turn.intents if intent in SECTION_INTENTS]
    reply.status, reply.row_id, reply.district = "answer", row.row_id, row.district
    reply.category, reply.item, reply.case = row.name
    reply.missing = [section for section in asked if section not in cells]
    reply.asked = [*asked, "phone"] if "location" in asked and "phone" in cells else asked
    reply.text = cells.get(asked[0], "") if asked else reply.text
    reply.silent_on = silent_on(turn.extras, cells.values())
    order = dict.fromkeys([*SECTIONS, *row.cells, *sorted(cells)])
    reply.sections = [Section(key, cells[key]) for key in order if key in cells]
    reply.siblings = [directory.option(sibling) for sibling in directory.siblings(row, turn.today)]
    reply.source = directory.sources[row.row_id]
