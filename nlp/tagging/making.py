"""From tagged texts to the files of a `Tagger`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from nlp.neural.export import export, id_inputs
from nlp.neural.pretrained import pad
from nlp.neural.trainer import best_device
from nlp.neural.tuning import EXPORT_SAMPLES, Tuning
from nlp.tagging.network import TaggerNetwork
from nlp.tagging.pieces import Pieces, windows
from nlp.tagging.spans import Tagged, to_tags
from nlp.tagging.tagger import WINDOW


def make_tagger(
    encoder_name: str,
    examples: Sequence[Tagged],
    tuning: Tuning,
    folder: Path,
    progress: Callable[[float], object],
) -> None:
    encoder, tokenizer = tuning.load(encoder_name)
    kinds = sorted({span.kind for example in examples for span in example.spans})
    pieces, device = Pieces(tokenizer), best_device()
    ids, tags = [], []
    for text, spans in examples:
        whole = to_tags(len(text), spans, kinds)
        for start, end in windows(text, WINDOW):
            ids.append(pieces.by_character(text[start:end]))
            # A span that the window cuts begins again.
            first = whole[start] - (whole[start] > 0 and whole[start] % 2 == 0)
            tags.append([first, *whole[start + 1 : end]])
    network = TaggerNetwork(encoder, len(kinds)).to(device)

    def loss_of(places: list[int]) -> torch.Tensor:
        padded, mask = pad([ids[place] for place in places], device)
        rows = [tags[place] + [0] * (padded.shape[1] - len(ids[place])) for place in places]
        return network.loss(padded, mask, torch.tensor(rows, device=device))

    tuning.run(network, [len(row) for row in ids], loss_of, progress)
    crf = network.crf
    scores = {"first": crf.start_transitions, "steps": crf.transitions, "last": crf.end_transitions}
    settings = {"kinds": kinds, **{name: score.tolist() for name, score in scores.items()}}
    export(network, id_inputs(ids[:EXPORT_SAMPLES]), tokenizer, settings, folder)
