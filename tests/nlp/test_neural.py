from dataclasses import replace

import numpy as np
import pytest
import torch

from nlp.calibration import fit_weights
from nlp.examples import Example, catalogue_examples
from nlp.neural import export
from nlp.neural.encoder import MAX_TOKENS, Encoder, shorten
from nlp.neural.runtime import Runtime
from nlp.probability import softmax
from nlp.understanding.fitting import cosent_loss, fit_network


def test_a_long_letter_keeps_both_ends():
    kept = shorten(list(range(1000)))
    assert (len(kept), kept[0], kept[-1]) == (MAX_TOKENS, 0, 999)


def test_cosent_is_the_papers_formula():
    cosines = torch.tensor([0.9, 0.5, 0.6])
    left, right = torch.tensor([[1.0, 0]] * 3), torch.stack([cosines, (1 - cosines**2).sqrt()], 1)
    expected = np.log(1 + np.exp(20 * (0.6 - 0.9)) + np.exp(20 * (0.6 - 0.5)))
    assert cosent_loss(left, right, torch.tensor([1.0, 1, 0])).item() == pytest.approx(expected, abs=1e-4)


def test_training_is_seeded(tiny_encoder, quick_recipe):
    def weights(seed):
        recipe = replace(quick_recipe, seed=seed, epochs=1)
        return fit_network(tiny_encoder, catalogue_examples()[::100], recipe, str)[0].topic.weight

    assert torch.equal(weights(0), weights(0))
    assert not torch.equal(weights(0), weights(1))


def test_the_exported_model_takes_any_length(model_files):
    encoder = Encoder(model_files[0])
    for text in ("", "户口", "户口" * 500):
        assert np.linalg.norm(encoder.run(text)[0]) == pytest.approx(1, abs=1e-3)


def test_an_export_that_disagrees_with_torch_is_refused(tiny_encoder, quick_recipe, tmp_path, monkeypatch):
    network, tokenizer = fit_network(tiny_encoder, catalogue_examples()[::500], quick_recipe, str)
    served = Runtime.run
    monkeypatch.setattr(Runtime, "run", lambda self, ids: [part[:, ::-1] for part in served(self, ids=ids)])
    with pytest.raises(export.ExportError, match="agrees only"):
        export.export(network, export.id_inputs([tokenizer.encode("户口迁移").ids]), tokenizer, {}, tmp_path)


def test_calibration_finds_the_true_scale_and_ignores_a_useless_model():
    random = np.random.default_rng(0)
    truth, noise = 2 * random.normal(size=(2, 4000, 5))
    allowed = random.multinomial(1, softmax(truth))
    examples = [Example("问" * (5, 50)[place % 2], row, ()) for place, row in enumerate(allowed)]
    weights = fit_weights([2 * truth, noise], allowed, examples, (1, 0.5))
    assert np.array(weights) == pytest.approx(np.array([[0.5, 0], [0.25, 0]]), abs=0.06)
