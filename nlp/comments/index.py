"""Earlier replies, searchable by question. Adding or removing one needs no training."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from nlp.comments.filtering import TOP_COMMENTS, Candidates, Entry, closest, pick_entries, pick_sentences
from nlp.comments.retriever import Retriever
from nlp.comments.terms import Terms, Vectors, title_of
from nlp.matching.wording import TextIndex
from nlp.text.cleaning import clean, subject

# A question worded this much like an entry's gets its reply, with or without a model.
CLOSE_AT = 0.6
# With no model, so does one that repeats a letter's title. A vague title, such as 户口问题, proves nothing.
SAME_TITLE_AT = 0.85
SHORTEST_SUBJECT = 5
# With no model, terms are weighed by the entries themselves, and again once there are this many times more.
RECOUNT_AT = 1.25


class Found(NamedTuple):
    key: int
    start: int
    end: int
    confidence: float


@dataclass(frozen=True)
class CommentIndex:
    entries: list[Entry]
    # An entry's question and reply as one text: a sentence alone rarely names its subject.
    vectors: Vectors
    terms: Terms
    retriever: Retriever | None
    counted: int

    @classmethod
    def build(
        cls, entries: Sequence[Entry] = (), retriever: Retriever | None = None, terms: Terms | None = None
    ) -> Self:
        if retriever:
            terms = retriever.terms
        terms = terms or Terms.counted([text for entry in entries for text in (entry.question, entry.reply)])
        return cls(list(entries), _vectors(terms, entries), terms, retriever, len(entries))

    def changed(self, add: Sequence[Entry] = (), remove: Collection[int] = ()) -> Self:
        """An added entry takes the place of one with its key."""
        gone = {*remove, *(entry.key for entry in add)}
        kept = [place for place, entry in enumerate(self.entries) if entry.key not in gone]
        entries = [*(self.entries[place] for place in kept), *add]
        if not self.retriever and len(entries) > RECOUNT_AT * self.counted:
            return self.build(entries)
        vectors = self.vectors if len(kept) == len(self.entries) else self.vectors[kept]
        return replace(self, entries=entries, vectors=vectors.followed_by(_vectors(self.terms, add)))

    def candidates(
        self, question: str, without: Collection[int] = (), count: int = TOP_COMMENTS
    ) -> Candidates:
        """`without` holds places in `entries`."""
        asked, similarities = self._compare(question)
        similarities[list(without)] = -np.inf
        places, weights = pick_entries(self.vectors, similarities, count)
        comments, sentences = pick_sentences(self.terms, asked, [self.entries[place] for place in places])
        return Candidates(question, asked, comments, sentences, places, weights)

    def search(self, question: str, limit: int) -> list[Found]:
        """What is safe to show a citizen, which is often nothing."""
        candidates = self.candidates(question)
        comments = candidates.comments
        if not comments:
            return []
        cleaned, questions = clean(question), [comment.entry.question for comment in comments]
        judged = self.retriever.accepted(candidates) if self.retriever else _same_title(cleaned, questions)
        closeness = TextIndex(list(map(clean, questions))).similarities(cleaned)
        confidences = np.maximum(judged, closeness * (closeness >= CLOSE_AT))
        return [
            Found(comments[place].entry.key, comments[place].start, comments[place].end, confidence)
            for place in np.argsort(-confidences, kind="stable")[:limit]
            if (confidence := float(confidences[place]))
        ]

    def suggest(self, question: str, limit: int) -> list[Found]:
        """The closest replies, for staff to judge. No encoder runs, and the confidence is a cosine."""
        asked, similarities = self._compare(question)
        places = [place for place in closest(similarities, limit) if similarities[place] > 0]
        comments, _ = pick_sentences(self.terms, asked, [self.entries[place] for place in places])
        return [
            Found(comment.entry.key, comment.start, comment.end, float(similarities[place]))
            for comment, place in zip(comments, places, strict=True)
        ]

    def _compare(self, question: str) -> tuple[Vectors, np.ndarray]:
        """Its vector, and how like it each entry is."""
        asked = self.terms.of_questions([question])
        return asked, self.vectors.similarity(asked)[:, 0]


def _same_title(cleaned: str, questions: Sequence[str]) -> np.ndarray:
    titles = [clean(title_of(question)) for question in questions]
    specific = np.array([len(subject(title)) >= SHORTEST_SUBJECT for title in titles])
    closeness = TextIndex(titles).similarities(cleaned) * specific
    return closeness * (closeness >= SAME_TITLE_AT)


def _vectors(terms: Terms, entries: Sequence[Entry]) -> Vectors:
    questions = terms.of_questions([entry.question for entry in entries])
    return questions.joined(terms.of_texts([entry.reply for entry in entries]))
