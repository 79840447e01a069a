"""From letters and their replies to the files of a retriever."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from nlp.comments.auc import retriever_auc
from nlp.comments.fitting import Recipe, fit_formula, fit_reader
from nlp.comments.index import CommentIndex
from nlp.comments.lessons import Lesson, answered, entries_of, make_lessons, with_full_replies
from nlp.comments.network import Reader
from nlp.comments.pairing import pair_inputs
from nlp.comments.retriever import TERMS_FILE, Retriever
from nlp.comments.term_fitting import fit_terms
from nlp.comments.terms import title_of
from nlp.letters import Letter
from nlp.neural.export import export
from nlp.neural.pretrained import load_pretrained
from nlp.neural.trainer import best_device
from nlp.progress import part_of

HELD_OUT_SHARE = 0.1
# Citizens in a chat write far less than in a letter, so some letters are read by their title alone.
TITLE_ONLY_EVERY = 4
EXPORT_SAMPLES = 8
FITTING_SHARE = 0.92


def make_retriever(
    encoder_name: str,
    letters: Sequence[Letter],
    other_domain: Sequence[Letter],
    recipe: Recipe,
    folder: Path,
    progress: Callable[[float], object],
) -> dict[str, float | None]:
    """Returns the AUC on the latest letters, which the encoder does not learn from.

    With `other_domain`, the model learns from those letters first (PRE).
    """
    torch.manual_seed(recipe.seed)
    encoder, tokenizer = load_pretrained(encoder_name, recipe.layers, dropout=0)
    reader = Reader(encoder).to(best_device())
    earlier, recent = _split(letters, recipe.letters)
    other_earlier, other_recent = _split(other_domain, recipe.pretraining_letters)
    cut = round((1 - HELD_OUT_SHARE) * len(recent))
    taught, held_out = recent[:cut], recent[cut:]

    # The vectors remember the letters that they were fitted on, and would flatter the filter on those.
    terms = fit_terms([*other_earlier, *earlier])
    index = CommentIndex.build(entries_of(letters), terms=terms)
    stages = [_lessons(index, taught)]
    if other_recent:
        stages.insert(0, _lessons(CommentIndex.build(entries_of(other_domain), terms=terms), other_recent))
    formula = fit_formula(stages[-1])
    share, done = FITTING_SHARE / sum(map(len, stages)), 0.0
    for stage in stages:
        start, done = done, done + share * len(stage)
        fit_reader(reader, tokenizer, formula, stage, recipe, part_of(progress, start, done))

    checks = make_lessons(index, held_out)
    pairs = [
        pair
        for lesson in checks[:EXPORT_SAMPLES]
        for pair in pair_inputs(tokenizer, lesson.candidates.question, lesson.candidates.comments)
    ]
    settings = {"filter_power": formula.filter_power.item(), "support": formula.support.tolist()}
    export(reader, pairs, tokenizer, settings, folder)
    terms.save(folder / TERMS_FILE)
    # It is the exported model that is judged, since that is the one that is served.
    figures = retriever_auc(Retriever(folder), checks)
    fit_terms([*other_earlier, *other_recent, *earlier, *recent]).save(folder / TERMS_FILE)
    progress(1)
    return figures


def _split(letters: Sequence[Letter], most: int) -> tuple[list[Letter], list[Letter]]:
    """The rest, and the latest with a full reply: at most half of those."""
    ordered = answered(letters)
    full = with_full_replies(ordered)
    recent = full[len(full) - min(most, len(full) // 2) :]
    taken = set(recent)
    return [letter for letter in ordered if letter not in taken], recent


def _lessons(index: CommentIndex, letters: Sequence[Letter]) -> list[Lesson]:
    questions = [
        letter.question if number % TITLE_ONLY_EVERY else title_of(letter.question)
        for number, letter in enumerate(letters)
    ]
    return make_lessons(index, letters, questions)
