"""A tiny model in the format of the `ltp` library."""

import json
import shutil

import pytest


@pytest.fixture(scope="session")
def ltp_model(tiny_encoder, tmp_path_factory):
    """Its biases make every character a word, and every word an argument of every other."""
    import torch
    from ltp_core.models.utils import instantiate

    folder = tmp_path_factory.mktemp("ltp")
    shutil.copytree(tiny_encoder, folder, dirs_exist_ok=True)
    backbone = json.loads((folder / "config.json").read_text())

    def part(name, **arguments):
        return {"_ltp_target_": f"ltp_core.models.{name}", **arguments}

    model = part(
        "ltp_model.LTPModule",
        backbone=part("utils.load_transformers", config=backbone),
        processor={
            "cws": part("processor.TokenOnly"),
            "srl": part("processor.WordsOnly"),
            **{task: part("processor.WordsWithHead") for task in ("dep", "sdp")},
        },
        heads={
            **{
                task: part("components.graph.BiaffineClassifier", input_size=32, num_labels=1)
                for task in ("dep", "sdp")
            },
            "cws": part("components.token.MLPTokenClassifier", input_size=32, num_labels=2),
            "srl": part(
                "components.token.BiaffineTokenClassifier", input_size=32, num_labels=2, use_crf=True
            ),
        },
    )
    vocabs = {"cws": ["I-W", "B-W"], "srl": ["O", "B-A1"], "dep": ["VOB"], "sdp": ["PAT"]}
    (folder / "config.json").write_text(json.dumps({"nerual": True, "model": model, "vocabs": vocabs}))
    weights = instantiate(model).state_dict()
    for name, weight in weights.items():
        if name.endswith("bias") and weight.shape == (2,):
            weight[1] = 100
        elif name.endswith("transitions"):
            weight[..., 1] = 100
    torch.save(weights, folder / "pytorch_model.bin")
    return str(folder)
