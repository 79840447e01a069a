"""The folder of a model that reads text, as `export` writes it: a network, a tokenizer and settings."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from nlp.neural.runtime import Runtime, SharedRuntime

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
SETTINGS_FILE = "settings.json"


class Loaded(NamedTuple):
    runtime: Runtime | SharedRuntime
    tokenizer: Tokenizer
    settings: dict[str, Any]


def load_model(folder: Path, runtime: SharedRuntime | None = None) -> Loaded:
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    return Loaded(runtime or Runtime(folder / MODEL_FILE), tokenizer, read_settings(folder))


def read_settings(folder: Path) -> dict[str, Any]:
    return json.loads((folder / SETTINGS_FILE).read_text())


def write_settings(folder: Path, settings: dict[str, Any]) -> None:
    (folder / SETTINGS_FILE).write_text(json.dumps(settings))
