import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from chatbot import progress
from chatbot.chat.service import clean_input
from chatbot.desk.letters.models import Batch, Letter
from chatbot.desk.replies.privacy import mask_all_but_landlines
from chatbot.desk.tickets.models import Department
from chatbot.training import jobs
from nlp import letters
from nlp.text.masking import mask_personal

# SQLite has one writer. Preparing the next letters between two writes leaves it free for the chat.
WRITE_BATCH = 200


@dataclass(frozen=True)
class Imported:
    added: int
    # None where every letter was there already.
    batch: Batch | None
    # Of every letter in the file, those that were there already included.
    letter_ids: list[int]


def import_letters(read: Sequence[letters.Letter], filename: str, author: User | None = None) -> Imported:
    """Add the letters that are not there yet. Running it again finishes an import that was cut short."""
    names = {letter.department for letter in read if letter.department}
    Department.objects.bulk_create([Department(name=name) for name in names], ignore_conflicts=True)
    departments: dict[str | None, int] = dict(Department.objects.values_list("name", "pk"))
    batch, ids = Batch.objects.create(filename=clean_input(filename), author=author), set()
    for start in progress.tracked("importing", range(0, len(read), WRITE_BATCH)):
        part = [
            _masked(letter, batch, departments.get(letter.department))
            for letter in read[start : start + WRITE_BATCH]
        ]
        Letter.objects.bulk_create(part, ignore_conflicts=True)
        stored = Letter.objects.filter(fingerprint__in=[letter.fingerprint for letter in part])
        ids |= set(stored.values_list("pk", flat=True))
    if not (added := batch.letters.count()):
        batch.delete()
    jobs.train_after_import(jobs.COMMENTS, added)
    return Imported(added, batch if added else None, sorted(ids))


def _masked(letter: letters.Letter, batch: Batch, department_id: int | None) -> Letter:
    title, text, reply = (
        clean_input(words).replace("\r\n", "\n") for words in (letter.title, letter.text, letter.reply)
    )
    title, text, reply = mask_personal(title), mask_personal(text), mask_all_but_landlines(reply)
    # After masking, or the hash would let a phone number be found by trying them all.
    fingerprint = hashlib.sha256("\0".join((str(letter.date), title, text, reply)).encode()).hexdigest()
    return Letter(
        batch=batch,
        department_id=department_id,
        fingerprint=fingerprint,
        board=letter.board,
        date=letter.date,
        title=title,
        text=text,
        reply=reply,
    )
