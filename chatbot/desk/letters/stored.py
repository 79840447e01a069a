from chatbot.desk.letters.models import Letter
from chatbot.training.sources import LETTER, key_of
from nlp import letters


def stored_letters() -> dict[str, letters.Letter]:
    """Every letter as the models read it, by its key, oldest first."""
    fields = "pk", "board", "date", "title", "text", "reply", "department__name"
    rows = Letter.objects.order_by("date", "pk").values_list(*fields)
    return {key_of(LETTER, row[0]): letters.Letter(*row[1:]) for row in rows}
