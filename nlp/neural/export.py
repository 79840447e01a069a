"""From a torch model to the files that are served: ONNX with int8 weights, checked against the original."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import nn

from nlp.neural.folder import MODEL_FILE, TOKENIZER_FILE, write_settings
from nlp.neural.runtime import Runtime

# The mean cosine between each output and its torch self, below which an export is refused.
MIN_AGREEMENT = 0.98

Inputs = dict[str, np.ndarray]


class ExportError(Exception):
    pass


def id_inputs(rows: Sequence[list[int]]) -> list[Inputs]:
    """Samples for a model that takes nothing but one text's ids."""
    return [{"ids": np.array([row])} for row in rows]


def export(
    model: nn.Module,
    samples: Sequence[Inputs],
    tokenizer: Tokenizer,
    settings: dict[str, Any],
    folder: Path,
    int8: bool = True,
) -> None:
    """The files that `load_model` reads."""
    export_network(model, samples, folder / MODEL_FILE, int8)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    write_settings(folder, settings)


def export_network(
    model: nn.Module,
    samples: Sequence[Inputs],
    path: Path,
    int8: bool = True,
    batched: bool = False,
    min_agreement: float | None = None,
) -> float:
    """The file of a `Runtime`. Returns its agreement with `model`, which gives a tuple, on `samples`.

    A sample names the arguments of `forward`, in order. Any axis may vary, and the first only if `batched`.
    """
    model = model.cpu().eval()
    tensors = [tuple(map(torch.from_numpy, sample.values())) for sample in samples]
    with torch.no_grad():
        expected = [[output.numpy() for output in model(*given)] for given in tensors]
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(0 if batched else 1, array.ndim)}
        for name, array in samples[0].items()
    }
    with warnings.catch_warnings(action="ignore"):
        # The newer exporter unrolls an LSTM to the length of the example.
        torch.onnx.export(model, tensors[0], path, input_names=list(axes), dynamic_axes=axes, dynamo=False)
    if int8:
        _quantize(path)
    runtime = Runtime(path)
    cosines = [
        [_cosine(one, other) for one, other in zip(outputs, runtime.run(**sample), strict=True)]
        for outputs, sample in zip(expected, samples, strict=True)
    ]
    agreement = np.mean(cosines, axis=0).min()
    if not agreement >= (min_agreement or MIN_AGREEMENT):
        raise ExportError(f"the exported model agrees only {agreement:.3f} with the trained one")
    return float(agreement)


def _quantize(path: Path) -> None:
    logging.disable(logging.WARNING)  # it advises pre-processing on the root logger
    try:
        # Seven bits: eight overflow on processors without VNNI, and a model may be served by another host.
        quantize_dynamic(
            path,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    finally:
        logging.disable(logging.NOTSET)


def _cosine(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other)))
