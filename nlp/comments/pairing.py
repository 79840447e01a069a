"""A question and a comment as one input for the encoder."""

import numpy as np
from tokenizers import Tokenizer

from nlp.comments.filtering import Comment
from nlp.comments.terms import LONGEST_TEXT
from nlp.neural.encoder import shorten
from nlp.text.cleaning import normalise

QUESTION_TOKENS = 42
CONTEXT_TOKENS = 24
COMMENT_TOKENS = 34
# Which side a token is on, and whether the other side has it too.
MARKS = 4


def pair_inputs(tokenizer: Tokenizer, question: str, comments: list[Comment]) -> list[dict[str, np.ndarray]]:
    """The comment comes after the start of the question that it answered."""

    def ids_of(text: str) -> list[int]:
        return tokenizer.encode(normalise(text[:LONGEST_TEXT]), add_special_tokens=False).ids

    opening, separator = tokenizer.encode("").ids
    asked = shorten(ids_of(question), QUESTION_TOKENS)
    inputs = []
    for comment in comments:
        context, sentence = ids_of(comment.entry.question), ids_of(comment.text)
        left = [opening, *asked, separator]
        right = [*context[:CONTEXT_TOKENS], separator, *sentence[:COMMENT_TOKENS], separator]
        shared = set(asked) & {*context, *sentence}
        marks = [2 * side + (token in shared) for side, ids in enumerate((left, right)) for token in ids]
        inputs.append({"ids": np.array([left + right]), "marks": np.array([marks])})
    return inputs
