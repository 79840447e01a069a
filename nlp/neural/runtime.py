"""An exported network as it is served: ONNX Runtime, without torch."""

from pathlib import Path

import numpy as np
import onnxruntime


class Runtime:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Spinning threads would starve other chats and a training run of their core.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        # The exporter drops an input that the network never reads.
        self._names = [given.name for given in self._session.get_inputs()]

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        """With int8 weights, each output varies a little with what shares its batch."""
        return self._session.run(None, {name: inputs[name] for name in self._names})
