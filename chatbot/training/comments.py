"""Trains the comment retriever on the office's letters and staff replies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Length

from chatbot import files
from chatbot.desk.letters.models import Letter as StoredLetter
from chatbot.desk.letters.stored import stored_letters
from chatbot.desk.replies.models import StaffReply
from chatbot.desk.replies.ranking import RETRIEVER
from chatbot.training.jobs import TrainingError, require_train_extra
from chatbot.training.sources import reply_key
from nlp.comments.auc import retriever_auc
from nlp.comments.index import CommentIndex
from nlp.comments.lessons import SHORTEST_REPLY, answered, entries_of, make_lessons, with_full_replies
from nlp.letters import Letter, LetterFileError, read_letters

# With fewer, the vectors would only memorise them, and the rejection model could not be trusted.
FEWEST_LETTERS = 500
MOST_LETTERS = 30_000
# Each letter needs ten comments from the others.
FEWEST_TO_PRETRAIN = 50


def has_data() -> bool:
    replies = StoredLetter.objects.alias(size=Length("reply")), _written_replies().alias(size=Length("text"))
    full = (each.filter(size__gte=SHORTEST_REPLY)[:FEWEST_LETTERS].count() for each in replies)
    return sum(full) >= FEWEST_LETTERS


def evaluate(data: bytes) -> dict[str, Any]:
    letters = with_full_replies(read_letters(data))
    if len(letters) < 2:
        raise LetterFileError(f"it needs at least two letters with a reply of {SHORTEST_REPLY} characters")
    retriever, entries = RETRIEVER.current(), entries_of(_latest(_keyed_letters()))
    if retriever is None or len(entries) < 2:
        raise TrainingError("Run `wenban import_letters FILE` and `wenban train comments` first.")
    lessons = make_lessons(CommentIndex.build(entries, retriever), letters)
    return {**retriever_auc(retriever, lessons), "letters": len(letters)}


def train(progress: Callable[[float], object]) -> str:
    keyed = _keyed_letters()
    letters = _latest(keyed)
    if (count := len(with_full_replies(letters))) < FEWEST_LETTERS:
        raise TrainingError(
            f"Too few letters: {count} have a reply of {SHORTEST_REPLY} characters, and it takes "
            f"{FEWEST_LETTERS}. Add more with `wenban import_letters FILE`."
        )
    other_domain = _other_domain()
    require_train_extra()
    from nlp.comments.fitting import default_recipe
    from nlp.comments.making import make_retriever

    encoder = settings.COMMENTS_ENCODER
    with files.scratch_folder() as scratch:
        figures = make_retriever(encoder, letters, other_domain, default_recipe(), Path(scratch), progress)
        model = RETRIEVER.replace(Path(scratch), learnt_from=keyed, encoder=encoder, figures=figures)
    return f"{model} is live: held-out AUC {figures['auc']}."


def _written_replies() -> QuerySet[StaffReply]:
    """One that staff published from a letter counts as that letter."""
    return StaffReply.objects.filter(state=StaffReply.State.LIVE, pinned=False, letter=None)


def _latest(keyed: dict[str, Letter]) -> list[Letter]:
    return answered(list(keyed.values()))[-MOST_LETTERS:]


def _keyed_letters() -> dict[str, Letter]:
    letters = {key: letter for key, letter in stored_letters().items() if letter.reply}
    fields = "pk", "dated", "question", "text", "department__name"
    for pk, date, question, text, department in _written_replies().values_list(*fields):
        letters[reply_key(pk, question, text)] = Letter("", date, "", question, text, department)
    return letters


def _other_domain() -> list[Letter]:
    if not settings.COMMENTS_PRETRAINING:
        return []
    try:
        letters = read_letters(Path(settings.COMMENTS_PRETRAINING).read_bytes())
        if (count := len(answered(letters))) < FEWEST_TO_PRETRAIN:
            raise LetterFileError(f"{count} letters have a reply, and it takes {FEWEST_TO_PRETRAIN}")
    except (OSError, LetterFileError) as error:
        raise TrainingError(f"WENBAN_COMMENTS_PRETRAINING: {error}") from error
    return letters
