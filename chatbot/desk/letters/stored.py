from chatbot.desk.letters.models import Letter
from nlp import letters


def stored_letters() -> list[letters.Letter]:
    """Every letter as the models read it, oldest first."""
    fields = "board", "date", "title", "text", "reply", "department__name"
    return [letters.Letter(*values) for values in Letter.objects.order_by("date", "pk").values_list(*fields)]
