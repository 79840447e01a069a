"""From letters and their replies to the files of a retriever."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer

from nlp.comments.auc import retriever_auc
from nlp.comments.fitting import Recipe, fit_formula, fit_reader
from nlp.comments.index import CommentIndex
from nlp.comments.lessons import Lesson, entries_of, make_lessons, with_full_replies
from nlp.comments.network import Reader
from nlp.comments.pairing import pair_inputs
from nlp.comments.retriever import TERMS_FILE, Retriever
from nlp.comments.term_fitting import fit_terms
from nlp.comments.terms import Terms, title_of
from nlp.letters import Letter
from nlp.neural.encoder import MODEL_FILE, TOKENIZER_FILE
from nlp.neural.export import export_network, write_settings
from nlp.neural.pretrained import load_pretrained
from nlp.neural.trainer import best_device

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
    share, done = FITTING_SHARE / sum(map(len, stages)), 0
    for stage in stages:
        fit_reader(
            reader, tokenizer, formula, stage, recipe, _part_of(progress, share * done, share * len(stage))
        )
        done += len(stage)

    checks = make_lessons(index, held_out)
    _export(reader, tokenizer, terms, checks[:EXPORT_SAMPLES], folder)
    write_settings(folder, {"filter_power": formula.filter_power.item(), "support": formula.support.tolist()})
    # It is the exported model that is judged, since that is the one that is served.
    figures = retriever_auc(Retriever(folder), checks)
    fit_terms([*other_earlier, *other_recent, *earlier, *recent]).save(folder / TERMS_FILE)
    progress(1)
    return figures


def _part_of(progress: Callable[[float], object], start: float, size: float) -> Callable[[float], object]:
    return lambda share: progress(start + size * share)


def _split(letters: Sequence[Letter], most: int) -> tuple[list[Letter], list[Letter]]:
    """The rest, and the latest with a full reply: at most half of those."""
    ordered = sorted(
        (letter for letter in dict.fromkeys(letters) if letter.reply), key=lambda each: each.date
    )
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


def _export(reader: Reader, tokenizer: Tokenizer, terms: Terms, samples: list[Lesson], folder: Path) -> None:
    pairs = [
        pair
        for lesson in samples
        for pair in pair_inputs(tokenizer, lesson.candidates.question, lesson.candidates.comments)
    ]
    export_network(reader, pairs, folder / MODEL_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    terms.save(folder / TERMS_FILE)
