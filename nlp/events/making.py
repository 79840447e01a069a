"""Trains an event extractor and writes the files that `Extractor` serves."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from nlp.events.event import Sentence
from nlp.events.extractor import KINDS_FILE, ROLES_FILE, TOKENIZER_FILE, TRIGGER, TRIGGERS_FILE, Kinds
from nlp.events.inputs import distances, sentence_inputs, trigger_inputs
from nlp.events.network import RoleFinder, TriggerFinder
from nlp.neural.export import export_network
from nlp.neural.pretrained import load_pretrained
from nlp.neural.trainer import batches_by_length, has_fast_bfloat16, train
from nlp.progress import part_of
from nlp.tagging.pieces import Pieces
from nlp.tagging.spans import Span, to_tags

LAYERS = 8
EPOCHS = 12
# A few hundred sentences need more passes than a corpus does.
FEWEST_STEPS = 500
RATE = 4e-3
# An LSTM's states, a character each, feel int8 more than a pooled vector does: about 0.98 on a corpus.
MIN_AGREEMENT = 0.94
IGNORED = -100
ENCODING_SHARE = 0.25


class _Example(NamedTuple):
    encoded: Tensor
    characters: Tensor
    words: Tensor
    triggers: Tensor
    # One of each for every event.
    distances: list[Tensor]
    types: list[int]
    roles: list[Tensor]


def make_extractor(
    sentences: Sequence[Sentence],
    encoder: str,
    folder: Path,
    progress: Callable[[float], object] = lambda share: None,
    epochs: int = EPOCHS,
) -> None:
    """`encoder` is a hub name or a folder. With "", the model learns from `sentences` alone."""
    torch.manual_seed(0)
    pretrained, tokenizer = load_pretrained(encoder, LAYERS, dropout=0) if encoder else (None, None)
    pieces = Pieces(tokenizer) if tokenizer else None
    events = [event for sentence in sentences for event in sentence.events]
    roles = {argument.kind for event in events for argument in event.arguments}
    kinds = Kinds(sorted({event.type for event in events}), sorted(roles))
    finder = TriggerFinder(pretrained)
    role_finder = RoleFinder(len(kinds.types), len(kinds.roles), finder.meaning_width)
    if pretrained:
        pretrained.requires_grad_(False)

    examples = []
    for done, sentence in enumerate(sentences):
        examples.append(_example(sentence, finder, pieces, kinds))
        progress(ENCODING_SHARE * done / len(sentences))
    lengths, chance = [len(sentence.text) for sentence in sentences], random.Random(0)
    batches: list[list[int]] = []
    for _ in range(epochs):
        batches += batches_by_length(lengths, 800, 16, chance)
    while len(batches) < FEWEST_STEPS * epochs / EPOCHS:
        batches += batches_by_length(lengths, 800, 16, chance)
    train(
        nn.ModuleList([finder, role_finder]),
        batches,
        lambda batch: _loss(finder, role_finder, [examples[place] for place in batch]),
        0,
        part_of(progress, ENCODING_SHARE, 1),
        head_rate=RATE,
    )

    shown = [sentence for sentence in sentences if sentence.events][:8]
    given = [sentence_inputs(sentence.text, pieces) for sentence in shown]
    export_network(finder, given, folder / TRIGGERS_FILE, min_agreement=MIN_AGREEMENT)
    role_inputs = []
    for sentence, inputs in zip(shown, given, strict=True):
        _, states, meaning = (out.detach().numpy() for out in finder(*map(torch.from_numpy, inputs.values())))
        role_inputs.append(trigger_inputs(states, meaning, [event.trigger for event in sentence.events]))
    export_network(role_finder, role_inputs, folder / ROLES_FILE, int8=False, batched=True)
    kinds.save(folder / KINDS_FILE)
    if tokenizer:
        tokenizer.save(str(folder / TOKENIZER_FILE))


def _example(sentence: Sentence, finder: TriggerFinder, pieces: Pieces | None, kinds: Kinds) -> _Example:
    length, triggers = len(sentence.text), [event.trigger for event in sentence.events]
    ids, characters, words = map(torch.from_numpy, sentence_inputs(sentence.text, pieces).values())
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16(ids.device)):
        encoded = finder.encode(ids, characters)
    return _Example(
        encoded[0].float(),
        characters[0],
        words[0],
        torch.tensor(to_tags(length, (Span(start, end, TRIGGER) for start, end, _ in triggers), [TRIGGER])),
        list(torch.from_numpy(distances(length, triggers))) if triggers else [],
        [kinds.types.index(trigger.kind) for trigger in triggers],
        [torch.tensor(to_tags(length, event.arguments, kinds.roles)) for event in sentence.events],
    )


def _loss(finder: TriggerFinder, role_finder: RoleFinder, batch: list[_Example]) -> Tensor:
    encoded, characters, words, triggers, away, types, roles = zip(*batch, strict=True)
    tags, states, meaning = finder.read(
        *(pad_sequence(list(rows), True) for rows in (encoded, characters, words))
    )
    loss = _tag_loss(tags, triggers)
    owners = [place for place, its in enumerate(types) for _ in its]
    if not owners:
        return loss
    padded = pad_sequence([row for rows in away for row in rows], True)
    found_types, found_roles = role_finder(states[owners, : padded.shape[1]], meaning[owners], padded)
    true_types = torch.tensor([kind for its in types for kind in its])
    # A type is judged once an event and a tag once a character, most of them easy.
    loss = loss + 0.1 * cross_entropy(found_types.float(), true_types)
    return loss + _tag_loss(found_roles, [row for rows in roles for row in rows])


def _tag_loss(found: Tensor, true: Sequence[Tensor]) -> Tensor:
    return cross_entropy(found.float().transpose(1, 2), pad_sequence(list(true), True, IGNORED))
