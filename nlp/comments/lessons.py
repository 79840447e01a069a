"""Letters made ready to train or score on: each with its comments, its own reply and other replies."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nlp.comments import rejection
from nlp.comments.filtering import TOP_COMMENTS, Candidates, Entry
from nlp.comments.index import CommentIndex
from nlp.comments.support import Support
from nlp.letters import Letter

OTHER_REPLIES = 20
# A shorter reply says too little to be told from others.
SHORTEST_REPLY = 40


@dataclass(frozen=True)
class Lesson:
    candidates: Candidates
    # Letters' numbers: its own, then others from anywhere, then others from its department.
    replies: list[int]
    from_anywhere: int
    # What S(a|c) reads for each of those replies.
    support: np.ndarray
    agreement: np.ndarray


def entries_of(letters: Sequence[Letter]) -> list[Entry]:
    return [Entry(key, letter.question, letter.reply) for key, letter in enumerate(letters) if letter.reply]


def answered(letters: Iterable[Letter]) -> list[Letter]:
    """Those with a reply, once each and oldest first."""
    return sorted((letter for letter in dict.fromkeys(letters) if letter.reply), key=lambda each: each.date)


def with_full_replies(letters: Sequence[Letter]) -> list[Letter]:
    return [letter for letter in letters if len(letter.reply) >= SHORTEST_REPLY]


def _words(text: str) -> str:
    """A stored letter has its numbers masked, and is still the same letter."""
    return re.sub(r"[\W\d_]", "", text)


def make_lessons(
    index: CommentIndex, letters: Sequence[Letter], questions: Sequence[str] = (), count: int = TOP_COMMENTS
) -> list[Lesson]:
    """`questions` stand in for the letters' own. A letter's own reply is never among its comments."""
    places, colleagues = defaultdict(list), defaultdict(list)
    for place, entry in enumerate(index.entries):
        places[_words(entry.question + entry.reply)].append(place)
    for number, letter in enumerate(letters):
        colleagues[letter.department].append(number)
    colleagues[None] = []
    own = [places[_words(letter.question + letter.reply)] for letter in letters]
    support = Support(index, [letter.reply for letter in letters], own)
    chance = random.Random(0)

    def others(numbers: Sequence[int], number: int) -> list[int]:
        drawn = chance.sample(numbers, min(OTHER_REPLIES + 1, len(numbers)))
        return [other for other in drawn if other != number][:OTHER_REPLIES]

    lessons = []
    for number, letter in enumerate(letters):
        candidates = index.candidates(questions[number] if questions else letter.question, own[number], count)
        anywhere, nearby = others(range(len(letters)), number), others(colleagues[letter.department], number)
        replies = [number, *anywhere, *nearby]
        features = support.features(candidates, replies)
        retrieved = index.terms.of_texts([comment.entry.reply for comment in candidates.comments])
        agreement = rejection.agreement_of(retrieved, support.replies[[number]])
        lessons.append(Lesson(candidates, replies, len(anywhere), features, agreement))
    return lessons
