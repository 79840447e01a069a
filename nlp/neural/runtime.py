"""An exported network as it is served: ONNX Runtime, without torch."""

from pathlib import Path
from threading import Lock
from time import monotonic

import numpy as np
import onnxruntime

RUSH_SECONDS = 1.0
PACKED_FILE = "packed.onnx"
# Packed files suit only the version that wrote them.
PACKING = f"onnxruntime-{onnxruntime.__version__}"


def _options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Spinning threads would starve other chats and a training run of their core.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return options


def pack(path: Path, folder: Path) -> None:
    """Write the network as this processor runs it, so that all who load it map one copy of its weights."""
    options = _options(threads=1)
    options.optimized_model_filepath = str(folder / PACKED_FILE)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights")
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    Runtime(folder / PACKED_FILE, threads=1)  # raises if a full disk cut the files short


class Runtime:
    def __init__(self, path: Path, threads: int = 0) -> None:
        """By default a run uses every core."""
        self._session = onnxruntime.InferenceSession(path, _options(threads), ["CPUExecutionProvider"])
        # The exporter drops an input that the network never reads.
        self._names = [given.name for given in self._session.get_inputs()]

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        """With int8 weights, each output varies a little with what shares its batch."""
        return self._session.run(None, {name: inputs[name] for name in self._names})


class SharedRuntime:
    """For a network that many threads call. Its outputs are those of a `Runtime`, to the bit.

    Alone, a run is quickest on every core. While runs overlap, one core each wastes less. ONNX Runtime fixes
    the number of threads when it loads a network, so this loads it twice. A packed one is held only once.
    """

    def __init__(self, path: Path) -> None:
        self._wide, self._narrow = Runtime(path), Runtime(path, threads=1)
        self._running, self._rush_until = Lock(), 0.0

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        if not self._running.acquire(blocking=False):
            self._rush_until = monotonic() + RUSH_SECONDS
            return self._narrow.run(**inputs)
        try:
            return (self._narrow if monotonic() < self._rush_until else self._wide).run(**inputs)
        finally:
            self._running.release()
