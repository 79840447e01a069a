"""From examples to the files of a calibrated model."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nlp.catalogue.services import TOPICS
from nlp.examples import Example
from nlp.neural.encoder import Encoder
from nlp.neural.export import export, id_inputs
from nlp.neural.folder import write_settings
from nlp.neural.pretrained import tokenize
from nlp.understanding.fitting import Recipe, fit_network
from nlp.understanding.network import VECTOR_SIZE
from nlp.understanding.validation import Validation, Verdict

EXPORT_SAMPLES = 64


def make_model(
    encoder_name: str,
    examples: Sequence[Example],
    validation: Validation,
    recipe: Recipe,
    folder: Path,
    progress: Callable[[float], object],
) -> Verdict:
    training = [example for example in examples if not example.held_out]
    network, tokenizer = fit_network(encoder_name, training, recipe, progress)
    step = max(1, len(validation.examples) // EXPORT_SAMPLES)
    samples = id_inputs(tokenize(tokenizer, [example.text for example in validation.examples[::step]]))
    export(network, samples, tokenizer, {}, folder, recipe.int8)
    # Calibrated on the exported model, since that is the one that is served.
    logits = validation.logits(Encoder(folder))
    weights = validation.calibrate(logits)
    write_settings(folder, {"topics": TOPICS, "vector_size": VECTOR_SIZE, **weights})
    return validation.judge(logits, weights)
