import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from chatbot.chat.service import clean_input
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.replies.privacy import mask_all_but_landlines
from chatbot.desk.tickets.models import Department
from nlp import letters
from nlp.text.masking import mask_personal


@dataclass(frozen=True)
class Imported:
    added: int
    # Of every letter in the file, those that were there already included.
    letter_ids: list[int]


def import_letters(read: Sequence[letters.Letter], filename: str, author: User | None = None) -> Imported:
    """Add the letters that are not there yet, all or none."""
    names = {letter.department for letter in read if letter.department}
    masked = {(letter := _masked(original)).fingerprint: (letter, original.department) for original in read}
    with transaction.atomic():
        Department.objects.bulk_create([Department(name=name) for name in names], ignore_conflicts=True)
        departments: dict[str | None, int] = dict(Department.objects.values_list("name", "pk"))
        batch = Batch.objects.create(filename=clean_input(filename), author=author)
        for letter, department in masked.values():
            letter.batch, letter.department_id = batch, departments.get(department)
        Letter.objects.bulk_create([letter for letter, _ in masked.values()], 1000, ignore_conflicts=True)
        if not (added := batch.letters.count()):
            batch.delete()
    stored = Letter.objects.values_list("fingerprint", "pk")
    return Imported(added, [pk for fingerprint, pk in stored if fingerprint in masked])


def _masked(letter: letters.Letter) -> Letter:
    title, text, reply = (
        clean_input(words).replace("\r\n", "\n") for words in (letter.title, letter.text, letter.reply)
    )
    title, text, reply = mask_personal(title), mask_personal(text), mask_all_but_landlines(reply)
    # After masking, or the hash would let a phone number be found by trying them all.
    fingerprint = hashlib.sha256("\0".join((str(letter.date), title, text, reply)).encode()).hexdigest()
    return Letter(
        fingerprint=fingerprint, board=letter.board, date=letter.date, title=title, text=text, reply=reply
    )
